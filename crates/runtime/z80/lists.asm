; LISTOBJ, LISTAT and INVEN.

LIST_AS_SENTENCE equ 6
LIST_NOT_EMPTY  equ 7

saw_underscore: db 0

do_listobj:
        ld e,HERE
        call count_for_list
        ret z
        ld a,1
        call print_system
        bit LIST_AS_SENTENCE,(ix+LIST_OPTIONS)
        call z,new_line
        jr list_objects

do_listat:
        call count_for_list
        ld a,53
        jp z,print_system
; Lists the D objects at position E.
list_objects:
        ld c,-1
.object:
        inc c
        ld a,c
        call position_of
        cp e
        jr nz,.object
        bit LIST_AS_SENTENCE,(ix+LIST_OPTIONS)
        jr nz,.in_sentence
        ld a,c
        call print_object
        call end_list_row
        dec d
        jr nz,.object
        ret
.in_sentence:
        ld a,(saw_underscore)   ; after a `_` in one of its messages, PAW's list drops articles too
        or a
        ld a,c
        push af
        call z,print_list_name
        pop af
        call nz,print_name
        ld a,48
        dec d
        jp z,print_system
        ld a,d
        cp 2
        ld a,46
        adc a,0                 ; "and" before the last
        call print_system
        jr .object

; NEWLINE, keeping BC and DE.
end_list_row:
        push bc
        push de
        call do_newline
        pop de
        pop bc
        ret

; Resolves position E and counts its objects in D. Z if there are none.
count_for_list:
        xor a
        ld (saw_underscore),a
        ld a,e
        call resolve_here
        ld e,a
        call all_objects
        ld d,c
.object:
        cp (hl)
        jr nz,.next
        inc d
.next:
        inc hl
        djnz .object
        res LIST_NOT_EMPTY,(ix+LIST_OPTIONS)
        ld a,d
        or a
        ret z
        set LIST_NOT_EMPTY,(ix+LIST_OPTIONS)
        ret

do_inven:
        ld a,9
        call print_system
        call do_newline
        call all_objects
        ld d,c                  ; how many have been listed
.object:
        ld a,c
        call position_of
        ld e,a
        call is_held
        jr nz,.next
        inc d
        ld a,c
        call print_object
        ld a,e
        cp WORN
        call z,print_worn_tag
        call new_line
.next:
        inc c
        djnz .object
        ld a,d
        or a
        ld a,11
        call z,print_system
        jp leave_table
