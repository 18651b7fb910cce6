<content>
  Low tide at six.
