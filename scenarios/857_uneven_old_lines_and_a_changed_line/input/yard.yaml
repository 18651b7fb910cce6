yard:
  shed:
    tools:
      - rake
    door: red
  pond: true
