# Heat
# Descale first
descale
heat 90
# Pour
pour
