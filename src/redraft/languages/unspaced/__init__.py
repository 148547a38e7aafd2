"""What Japanese and Chinese share: they are written without spaces between words."""
