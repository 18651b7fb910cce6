# Heat
heat 90
# Pour
pour
