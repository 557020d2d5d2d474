; PAW's sequence of random numbers, so that a seed gives the same luck as on Gilsoft's interpreter.

; A = 1 to 100. Keeps BC, DE and HL.
random:
        push hl
        push de
        ld hl,(SEED)
.draw:
        inc l
        ld h,0
        ld d,h
        ld e,l
        add hl,hl
        add hl,de               ; x 3
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de               ; x 25
        add hl,hl
        add hl,hl
        add hl,de               ; x 101
        ld a,h
        or a
        jr z,.draw
        ld (SEED),hl
        pop de
        pop hl
        ret
