"""The pieces that quizzes and exercises are drawn with: HTML, buttons and input controls."""
