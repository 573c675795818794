"""``lspc-course``: set a course's problems, mark a class with nbgrader, and return the marks.

masters.py     the one source of each set, and the copies that follow from it
hand_ins.py    whose each file is; collecting.py copies it into the course
cells.py       which cell is which; differences.py and clean_copy.py build on that
running.py     one notebook, cell by cell, in sandbox.py's process
marking.py     a whole class, through autograding.py, into tables.py and feedback.py
reading.py     the written answers, one question at a time
returning.py   the marks, into the sheet that sheets.py reads
"""


class CourseError(Exception):
    """A command can't go on, or one hand-in can't be marked. The message gives the cause."""
