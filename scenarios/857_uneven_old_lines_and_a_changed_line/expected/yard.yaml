yard:
  shed:
    tools:
      - rake
    door: blue
  pond: true
