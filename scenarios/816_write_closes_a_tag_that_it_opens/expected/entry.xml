<content type="text">
  Low tide at six.
</content>
