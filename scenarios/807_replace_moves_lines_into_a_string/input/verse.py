VERSE = """
rain on slate
smoke in pines
owl at dusk
"""
