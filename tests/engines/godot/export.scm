(orrery-planet #:size 32 #:frames 10 #:max-size 80 #:padding 2 #:extrude 1 #:file "a sheet.png" #:metadata "godot")
(orrery-planet #:size 32 #:frames 10 #:max-size 32 #:file "frame.png")
(orrery-planet-kit #:size 128 #:file "kit.html")
