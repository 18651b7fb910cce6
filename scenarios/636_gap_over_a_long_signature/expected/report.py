def render_report(
    rows: list[Row], width: int
) -> str:
    table = layout(rows, width)
    return table.text()
