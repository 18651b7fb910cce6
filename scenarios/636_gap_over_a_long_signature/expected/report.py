def render_report(
    rows: list[Row], width: int
) -> str:
    table = layout(rows, 80)
    return table.text(width)
