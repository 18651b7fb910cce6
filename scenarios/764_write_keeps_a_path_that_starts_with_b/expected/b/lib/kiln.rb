glaze
