VERSE = "\nrain on slate\nsmoke in pines\nowl at dusk\n"
