"""What Russian and Polish share: cases, animacy, counting, aspect and the frames of verbs."""
