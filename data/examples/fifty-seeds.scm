; Renders seeds 1 to 50 of one type as stills in a directory: desert-1.png, desert-2.png and so on.
;
;   gimp-console -i --quit --batch-interpreter=plug-in-script-fu-eval \
;     -b '(load "fifty-seeds.scm") (fifty-seeds "desert" "stills")'

(define (fifty-seeds type output-directory)
  (dir-make output-directory)
  (do ((seed 1 (+ seed 1)))
      ((> seed 50))
    (let ((file (string-append output-directory DIR-SEPARATOR type "-" (number->string seed) ".png")))
      (gimp-image-delete
        (car (orrery-planet #:seed seed #:type type #:size 128 #:frames 1 #:file file))))))
