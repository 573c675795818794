import pytest
from support.courses import small_course


@pytest.fixture
def course(tmp_path_factory):
    return small_course(tmp_path_factory)
