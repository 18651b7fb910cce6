<content>
<p/>
</content>
