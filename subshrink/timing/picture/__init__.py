"""What is known of the picture that subtitles go with: its frame rate and its shot changes."""
