<content>
  Low tide at seven.
</content>
