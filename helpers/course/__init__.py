"""The course as a course: its exercises and its editions."""

from helpers.course.exercises import check

__all__ = ["check"]
