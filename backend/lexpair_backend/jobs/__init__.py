"""Work that was asked for over HTTP: the kinds of job, their queue, and the process that does one."""
