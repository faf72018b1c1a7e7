"""All that must agree with kb, byte for byte. Pure: bytes in, bytes out."""
