; Applies Sepia to every PNG and JPEG in a directory, and saves the results under the same names in a new one.
;
;   gimp-console -i --quit --batch-interpreter=plug-in-script-fu-eval \
;     -b '(load "sepia-folder.scm") (sepia-folder "pictures" "faded")'

(define (image-file? name)
  (re-match "[.]([pP][nN][gG]|[jJ][pP][eE]?[gG])$" name))

(define (sepia-file input-path output-path)
  (let ((image (car (gimp-file-load RUN-NONINTERACTIVE input-path))))
    (if (= (car (gimp-image-get-base-type image)) INDEXED)
        (gimp-image-convert-rgb image))
    (orrery-sepia #:image image #:drawables (car (gimp-image-get-layers image)) #:amount 0.8)
    (gimp-file-save RUN-NONINTERACTIVE image output-path -1)
    (gimp-image-delete image)))

(define (sepia-folder input-directory output-directory)
  (let ((entries (or (dir-open-stream input-directory)
                     (error "Cannot open input-directory:" input-directory))))
    ; Requiring a new directory ensures that no input is overwritten.
    (or (dir-make output-directory)
        (error "Cannot create output-directory; it must not exist yet:" output-directory))
    (do ((name (dir-read-entry entries) (dir-read-entry entries)))
        ((eof-object? name) (dir-close-stream entries))
      (if (image-file? name)
          (sepia-file (string-append input-directory DIR-SEPARATOR name)
                      (string-append output-directory DIR-SEPARATOR name))))))
