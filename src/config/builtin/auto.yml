# Demands nothing, and learns each log's own habits.
learn: true
