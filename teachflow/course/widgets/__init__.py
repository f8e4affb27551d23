"""What a learner sees: quizzes, exercises and progress, each with a static form."""
