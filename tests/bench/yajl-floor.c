/* The baseline for JSON: one bare pass of yajl over the files, on one core. Prints the bytes read. */
#include <stdio.h>
#include <yajl/yajl_parse.h>

int main(int argc, char **argv) {
  static unsigned char chunk[1 << 20];
  size_t total = 0;
  for (int i = 1; i < argc; i++) {
    FILE *file = fopen(argv[i], "rb");
    if (!file)
      return 1;
    yajl_handle parser = yajl_alloc(NULL, NULL, NULL);
    yajl_config(parser, yajl_dont_validate_strings, 1);
    yajl_status status = yajl_status_ok;
    for (size_t count = sizeof chunk; count == sizeof chunk && status == yajl_status_ok; total += count) {
      count = fread(chunk, 1, sizeof chunk, file);
      status = yajl_parse(parser, chunk, count);
    }
    yajl_free(parser);
    if (fclose(file) != 0 || status != yajl_status_ok)
      return 1;
  }
  printf("%zu\n", total);
  return 0;
}
