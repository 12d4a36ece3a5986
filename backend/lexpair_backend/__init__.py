"""The doors to lexpair: the command line, the REST API, the dashboard's routes and the job worker."""
