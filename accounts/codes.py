"""The codes in the addresses of tables, clubs and nights."""

import secrets

# No 0, 1, i, l or o: a code gets read aloud and typed.
CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
CODE_LENGTH = 8


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def new_key() -> str:
    """For a link that is only ever tapped: over 128 bits."""
    return new_code(26)


def read_code(typed: str) -> str:
    """The code that was meant; "" if the text can't be one."""
    code = typed.strip().lower()
    return code if set(code) <= set(CODE_LETTERS) else ""
