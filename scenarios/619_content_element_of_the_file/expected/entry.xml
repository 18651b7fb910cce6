<content>
text
</content>
