; FILL and SHADE. This is no flood fill, and pictures rely on the corners that it misses: it sweeps
; down from its start and then up, and neither sweep turns back. Throughout, C = x and B = y.

ROM_PIXEL_ADDRESS equ $22AA     ; HL, and A = x & 7; an error if off the screen

MOST_BRANCHES   equ 29          ; a sweep gives up on finding one more

fill_pattern:   ds 8
fill_step:      db 0            ; -1 or 1
fill_waiting:   db 0            ; how many branches are on the stack
fill_left:      db 0            ; the ends of the span
fill_right:     db 0
fill_row:       db 0            ; its row of the pattern

; Where each row's latest span ended. A pattern leaves pixels clear, so only this tells the fill
; where it has been. The rows beyond the screen count as wholly visited.
                db 255
fill_ends:      ds PICTURE_HEIGHT
                db 255

fill:
        push bc
        ld hl,fill_ends
        xor a
        ld b,PICTURE_HEIGHT
        call fill_bytes
        pop bc
        call test_pixel
        ret nz
        push bc
        ld a,-1
        call sweep
        pop bc
        inc b
        ld a,b
        cp PICTURE_HEIGHT
        ret z
        call test_pixel
        ret nz
        inc a

; Sweeps in direction A.
sweep:
        ld (fill_step),a
        xor a
        ld (fill_waiting),a
.span:  call find_right_end
        ld hl,fill_ends
        ld a,b
        call index_bytes
        ld (hl),c
        ld a,c
        ld (fill_right),a
        ld d,0
        call scan_left
        ld a,0
        jr c,.left_end
        ld a,(fill_right)
        cp c
        jr z,.next              ; filled since it was put on the stack
        ld a,c
        inc a
.left_end:
        ld (fill_left),a

; Each clear run of the next row that borders the span is a branch, unless it has been visited.
        ld a,(fill_step)
        add a,b
        ld b,a
        inc a
        ld hl,fill_ends - 1
        call index_bytes
        ld e,(hl)
        inc e
        jr z,.shade
        ld a,(fill_left)
        cp e
        jr c,.search
        ld e,a                  ; the lowest x to look at
.search:
        ld a,(fill_right)
        ld c,a
.branch:
        ld d,$FF
        call scan_left
        jr c,.shade
        ld a,c
        cp e
        jr c,.shade
        ld hl,fill_waiting
        ld a,(hl)
        cp MOST_BRANCHES
        jr z,.give_up
        inc (hl)
        push bc
        inc d
        call scan_left
        jr nc,.branch
.shade: ld a,(fill_step)
        neg
        add a,b
        ld b,a
        call shade_span
.next:  ld hl,fill_waiting
        dec (hl)
        ret m
        pop bc
        jr .span
.give_up:
        pop de
        dec (hl)
        jr nz,.give_up
        ld a,c
        ld (fill_left),a
        jr .shade

; HL = the pixel's byte, E = its bit. Zero if it is clear. Keeps BC and D.
test_pixel:
        push bc
        call ROM_PIXEL_ADDRESS
        ld b,a
        inc b
        ld a,1
.shift: rrca
        djnz .shift
        pop bc
        ld e,a
        and (hl)
        ret

; Moves C right for as long as the next pixel is clear.
find_right_end:
        call test_pixel
.step:  inc c
        jr z,.stop
        rrc e
        jr nc,.test
        inc l
.test:  ld a,(hl)
        or a
        jr z,.skip_byte
        and e
        jr z,.step
.stop:  dec c
        ret
.skip_byte:
        ld a,c
        or 7
        ld c,a
        ld e,1
        jr .step

; Moves C left until it is on a set pixel, or if D is $FF a clear one. Carry if there is none.
; Keeps B and DE.
scan_left:
        push de
        call test_pixel
.test:  ld a,(hl)
        xor d
        jr z,.skip_byte
        and e
        jr nz,.done
        ld a,c
.step:  sub 1
        jr c,.done
        ld c,a
        rlc e
        jr nc,.test
        dec l
        jr .test
.skip_byte:
        ld e,$80
        ld a,c
        and $F8
        jr .step
.done:  pop de
        ret

; Adds the pattern's pixels to the span in row B, and colours its cells.
shade_span:
        ld a,b
        cpl                     ; the pattern's rows count down the screen
        and 7
        ld hl,fill_pattern
        call index_bytes
        ld a,(hl)
        ld (fill_row),a
        ld a,(fill_right)
        ld c,a
        call test_pixel
        xor a
        sub e
        ld d,a                  ; the last byte's pixels, up to the right end
        push de
        ld d,l
        ld a,(fill_left)
        ld c,a
        call test_pixel
        ld a,e
        add a,a
        dec a
        ld c,a                  ; the first byte's pixels, from the left end
        ld a,d
        sub l
        ld b,a
        ld a,h
        rrca
        rrca
        rrca
        and 3
        or ATTRIBUTES >> 8
        ld d,a
        inc b
        jr .count
.whole: call .paint
        ld c,$FF
        inc l
.count: djnz .whole
        pop af
        and c
        ld c,a
.paint: ld a,(fill_row)
        and c
        or (hl)
        ld (hl),a
        ld e,l
        jp colour_cell
