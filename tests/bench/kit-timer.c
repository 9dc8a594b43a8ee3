/* Times a kit's shader on each device that EGL offers, with no window. It needs only libEGL to run.
 *
 *   cc -std=c23 -O2 tests/bench/kit-timer.c -o kit-timer -l:libpng.a -l:libz.a -lm
 *   ./kit-timer DIRECTORY/STEM SIDE…
 */
/* The prototypes only give types; nothing links to them. */
#define EGL_EGLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

constexpr int MAX_DEVICES = 16;
constexpr int MAX_PATH_BYTES = 4096;
constexpr int MAX_SHADER_BYTES = 1 << 16;
constexpr double MIN_MEASUREMENT_SECONDS = 0.5;

/* The kit's textures, indexed by texture unit. The first N_MAPS are sampled with mipmaps. */
constexpr int N_TEXTURES = 7;
constexpr int N_MAPS = 5;
constexpr int LOOKUP_UNIT = N_MAPS;
static const char *const texture_names[N_TEXTURES] = { "surface", "relief", "clouds", "glow",
                                                       "night",   "lookup", "light" };

static const char vertex_source[] = "#version 300 es\nout vec2 corner_uv;"
                                    "void main() { corner_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);"
                                    "gl_Position = vec4(corner_uv * 2.0 - 1.0, 0, 1); }";

static PFNEGLGETPROCADDRESSPROC get_proc_address;

/* Looks up the EGL or GL function NAME, and casts it to the type that the headers declare. */
#define API(name) ((typeof (&name)) get_proc_address (#name))

/* Prints DESCRIPTION and exits with status 1 unless CONDITION is true. */
static void
require (bool condition, const char *description)
{
  if (condition)
    return;
  fprintf (stderr, "failed: %s\n", description);
  exit (1);
}

static void
attach_shader (GLuint program, GLenum stage, const char *text)
{
  GLuint shader = API (glCreateShader) (stage);

  API (glShaderSource) (shader, 1, &text, nullptr);
  API (glCompileShader) (shader);
  API (glAttachShader) (program, shader);
}

/* Sets each float and vec3 uniform to the value in the "// = " comment after its declaration in SHADER. */
static void
set_uniforms (GLuint program, const char *shader)
{
  for (const char *line = shader; (line = strstr (line, "\nuniform ")); line++)
    {
      char name[64], *end;
      float values[3];
      int value_offset = 0;

      if (sscanf (line, " uniform vec3 %63[a-z_]; // = vec3(%n", name, &value_offset) == 1 && value_offset)
        {
          end = (char *) line + value_offset - 1;
          for (int i = 0; i < 3; i++)
            values[i] = strtof (end + 1, &end);
          API (glUniform3fv) (API (glGetUniformLocation) (program, name), 1, values);
        }
      else if (sscanf (line, " uniform float %63[a-z_]; // = %n", name, &value_offset) == 1 && value_offset)
        API (glUniform1f) (API (glGetUniformLocation) (program, name), strtof (line + value_offset, nullptr));
    }
}

/* Binds the file STEM-NAME.png to texture unit UNIT and the sampler NAME_map, for NAME = texture_names[UNIT].
 */
static void
load_texture (GLuint program, const char *stem, int unit)
{
  png_image image = { .version = PNG_IMAGE_VERSION };
  char text[MAX_PATH_BYTES];
  GLuint texture;

  snprintf (text, sizeof text, "%s-%s.png", stem, texture_names[unit]);
  require (png_image_begin_read_from_file (&image, text), text);
  image.format = PNG_FORMAT_RGBA;

  void *pixels = malloc ((size_t) image.width * image.height * 4);
  require (pixels && png_image_finish_read (&image, nullptr, pixels, 0, nullptr), text);
  API (glGenTextures) (1, &texture);
  API (glActiveTexture) (GL_TEXTURE0 + unit);
  API (glBindTexture) (GL_TEXTURE_2D, texture);
  API (glTexImage2D) (GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels);
  API (glGenerateMipmap) (GL_TEXTURE_2D);
  API (glTexParameteri) (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                         unit < N_MAPS         ? GL_LINEAR_MIPMAP_LINEAR
                         : unit == LOOKUP_UNIT ? GL_NEAREST
                                               : GL_LINEAR);
  API (glTexParameteri) (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, unit == LOOKUP_UNIT ? GL_NEAREST : GL_LINEAR);
  if (unit < N_MAPS && strstr ((const char *) API (glGetString) (GL_EXTENSIONS), "filter_anisotropic"))
    API (glTexParameteri) (GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, 4);
  snprintf (text, sizeof text, "%s_map", texture_names[unit]);
  API (glUniform1i) (API (glGetUniformLocation) (program, text), unit);
  free (pixels);
}

/* Links STEM.frag, loads its uniforms and textures, and returns the program, which is left in use. */
static GLuint
load_kit (const char *stem)
{
  static char shader[MAX_SHADER_BYTES];
  char path[MAX_PATH_BYTES];
  GLuint program = API (glCreateProgram) ();

  snprintf (path, sizeof path, "%s.frag", stem);

  FILE *file = fopen (path, "rb");
  require (file && fread (shader, 1, sizeof shader - 1, file) > 0 && fclose (file) == 0, path);
  attach_shader (program, GL_VERTEX_SHADER, vertex_source);
  attach_shader (program, GL_FRAGMENT_SHADER, shader);
  API (glLinkProgram) (program);
  API (glUseProgram) (program);
  require (API (glGetError) () == GL_NO_ERROR, "compiling the shader");
  set_uniforms (program, shader);
  for (int unit = 0; unit < N_TEXTURES; unit++)
    load_texture (program, stem, unit);
  return program;
}

static double
get_time_seconds (void)
{
  struct timespec time;

  timespec_get (&time, TIME_UTC);
  return (double) time.tv_sec + (double) time.tv_nsec * 1e-9;
}

/* Returns the time to draw N_FRAMES. Reading the center pixel waits for the GPU, and verifies the output. */
static double
measure_draw_seconds (GLuint program, int side, int n_frames)
{
  PFNGLUNIFORM1FPROC set_uniform = API (glUniform1f);
  PFNGLDRAWARRAYSPROC draw_arrays = API (glDrawArrays);
  GLint time_location = API (glGetUniformLocation) (program, "seconds");
  unsigned char center[4] = {};
  double start = get_time_seconds ();

  for (int i = 0; i < n_frames; i++)
    {
      set_uniform (time_location, (float) i / 60);
      draw_arrays (GL_TRIANGLE_STRIP, 0, 4);
    }
  API (glReadPixels) (side / 2, side / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, center);
  require (API (glGetError) () == GL_NO_ERROR && center[3] == 255 && center[0] + center[1] + center[2] > 0,
           "drawing");
  return get_time_seconds () - start;
}

/* Prints the time per frame at SIDE x SIDE pixels. Blending is on, as in a game, so that the driver cannot
 * discard a frame that the next one covers. */
static void
print_frame_time (GLuint program, int side)
{
  GLuint framebuffer, renderbuffer;
  int n_frames = 1;
  double seconds;

  API (glGenFramebuffers) (1, &framebuffer);
  API (glBindFramebuffer) (GL_FRAMEBUFFER, framebuffer);
  API (glGenRenderbuffers) (1, &renderbuffer);
  API (glBindRenderbuffer) (GL_RENDERBUFFER, renderbuffer);
  API (glRenderbufferStorage) (GL_RENDERBUFFER, GL_RGBA8, side, side);
  API (glFramebufferRenderbuffer) (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
  API (glViewport) (0, 0, side, side);
  API (glEnable) (GL_BLEND);
  API (glBlendFunc) (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  measure_draw_seconds (program, side, 1);
  while ((seconds = measure_draw_seconds (program, side, n_frames)) < MIN_MEASUREMENT_SECONDS)
    n_frames *= 2;
  printf ("%s, %d x %d: %.4f ms a frame, over %d frames\n", API (glGetString) (GL_RENDERER), side, side,
          seconds * 1e3 / n_frames, n_frames);
}

/* Creates an OpenGL ES 3 context on DEVICE and makes it current. Returns false on failure. */
[[nodiscard]] static bool
make_current (EGLDeviceEXT device)
{
  const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };
  EGLDisplay display = API (eglGetPlatformDisplay) (EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  EGLContext context = API (eglInitialize) (display, nullptr, nullptr)
                           ? API (eglCreateContext) (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)
                           : nullptr;

  return context && API (eglMakeCurrent) (display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

int
main (int argc, char **argv)
{
  void *library = dlopen ("libEGL.so.1", RTLD_NOW);
  EGLDeviceEXT devices[MAX_DEVICES];
  EGLint n_devices = 0;
  int n_timed = 0;

  require (argc > 2, "usage: kit-timer DIRECTORY/STEM SIDE...");
  require (library && (get_proc_address = (PFNEGLGETPROCADDRESSPROC) dlsym (library, "eglGetProcAddress")),
           "loading libEGL.so.1");
  require (API (eglQueryDevicesEXT) != nullptr && API (eglQueryDevicesEXT) (MAX_DEVICES, devices, &n_devices),
           "listing devices");
  for (int i = 0; i < n_devices; i++)
    if (make_current (devices[i]))
      {
        GLuint program = load_kit (argv[1]);
        for (int arg = 2; arg < argc; arg++, n_timed++)
          print_frame_time (program, (int) strtol (argv[arg], nullptr, 10));
      }
  require (n_timed > 0, "finding a device with OpenGL ES 3");
  return 0;
}
