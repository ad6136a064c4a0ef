"""Projects, their uploaded documents and their queue of builds."""
