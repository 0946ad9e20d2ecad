"""Topics, which a timeline has too; and topics across the cases of a study."""
