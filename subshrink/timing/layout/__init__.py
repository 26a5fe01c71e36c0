"""How words are laid out in lines and screens."""
