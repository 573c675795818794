"""``lspc-course``: set up a course, and mark a class. nbgrader does the marking."""


class CourseError(Exception):
    """A command can't go on, or one hand-in can't be marked. The message gives the cause."""
