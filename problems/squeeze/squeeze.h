/* squeeze returns text with each run of equal characters cut to one. The caller frees the result. */
char *squeeze(const char *text);
