; Renders one planet as a sprite sheet, with the JSON that Phaser loads.
;
;   gimp-console -i --quit --batch-interpreter=plug-in-script-fu-eval \
;     -b '(load "planet-to-sheet.scm") (planet-to-sheet 7 "planet.png")'

(define (planet-to-sheet seed file)
  (gimp-image-delete
    (car (orrery-planet #:seed seed #:tilt 15 #:size 128 #:frames 64
                        #:file file #:metadata "aseprite"))))
