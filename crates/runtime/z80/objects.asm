; Objects: where they are, what they weigh, and the condacts that test or move them without a word.

NOT_CREATED     equ 252
WORN            equ 253
CARRIED         equ 254
HERE            equ 255

WEIGHT_MASK     equ %00111111
CONTAINER_BIT   equ 6
WEARABLE_BIT    equ 7
DEEPEST_WEIGHT  equ 10

position_of_e:
        ld a,e
; A = the position of object A, HL = its address. Keeps BC and DE.
position_of:
        ld hl,OBJECTS
        call index_bytes
        ld a,(hl)
        ret

; A = the weight and attribute bits of object A, HL = their address. Keeps BC and DE.
attributes_of:
        ld hl,(DB_OBJECT_WEIGHTS)
        call index_bytes
        ld a,(hl)
        ret

; E = the noun of object A, D = its adjective. Keeps BC.
words_of:
        ld hl,(DB_OBJECT_WORDS)
        call word_at_index
        ex de,hl
        ret

; Z if the typed noun L and adjective H, which may be missing, name the words in DE.
words_match:
        ld a,l
        cp e
        ret nz
        ld a,h
        cp d
        ret z
        inc a
        ret

; Replaces HERE in A by the player's location.
resolve_here:
        cp HERE
        ret nz
        ld a,(ix+LOCATION)
        ret

; Z if position A is here, worn or carried.
is_present:
        cp (ix+LOCATION)
        ret z
; Z if position A is worn or carried.
is_held:
        cp WORN
        ret z
        cp CARRIED
        ret

; A = the weight of object A with its contents. Keeps BC and DE.
weigh:
        push bc
        ld b,DEEPEST_WEIGHT
        call weigh_to_depth
        pop bc
        ret

; The same, looking B levels deep. Keeps B and DE.
weigh_to_depth:
        ld c,a
        call attributes_of
        and WEIGHT_MASK
        ret z                   ; a weightless container makes its contents weightless
        bit CONTAINER_BIT,(hl)
        ret z
        dec b
        jr z,.too_deep
        call add_weights_at
        inc b
        ret
.too_deep:
        inc b
        xor a
        ret

; A = the weight of all that the player has. Keeps DE.
weigh_load:
        xor a
        ld bc,DEEPEST_WEIGHT * 256 + WORN
        call add_weights_at
        inc c
; Adds to A the weights of the objects at position C, looking B levels deep. Keeps BC and DE.
add_weights_at:
        push de
        ld d,a
        ld a,(DB_OBJECT_COUNT)
        ld e,a
.object:
        dec e
        call position_of_e
        cp c
        jr nz,.next
        push bc
        ld a,e
        call weigh_to_depth
        pop bc
        call add_d_up_to_255
        ld d,a
.next:
        ld a,e
        or a
        jr nz,.object
        ld a,d
        pop de
        ret

; Makes object E, or NONE, the referenced one. A = its position, HL = the address of that. Keeps DE.
refer_to:
        ld (ix+REFERENCED),e
        ld a,e
        inc a
        jr nz,.object
        ld hl,FLAGS+REFERENCED_AT
        ld b,4
        jp fill_bytes
.object:
        ld a,e
        call weigh
        ld (ix+REFERENCED_AT+1),a
        ld a,e
        call attributes_of
        add a,a
        and 128
        ld (ix+REFERENCED_AT+2),a
        ld a,(hl)
        and 128
        ld (ix+REFERENCED_AT+3),a
        call position_of_e
        ld (ix+REFERENCED_AT),a
        ret

do_present:
        call position_of_e
        call is_present
        jp pass_if_z
do_absent:
        call position_of_e
        call is_present
        jp pass_if_nz

do_worn:
        ld d,WORN
        jr do_isat
do_carried:
        ld d,CARRIED
do_isat:
        call is_e_at_d
        jp pass_if_z

do_notworn:
        ld d,WORN
        jr do_isnotat
do_notcarr:
        ld d,CARRIED
do_isnotat:
        call is_e_at_d
        jp pass_if_nz

is_e_at_d:
        call position_of_e
        ld a,d
        call resolve_here
        cp (hl)
        ret

do_puto:
        ld d,e
        ld e,(ix+REFERENCED)
        jr move_object
do_copyfo:
        call value_of_source
        inc a
        jp z,invalid_argument
        jr do_place
do_copyoo:
        call position_of_e
        call value_for_target
        jr do_place
do_destroy:
        ld d,NOT_CREATED
        jr do_place
do_create:
        ld d,HERE
do_place:
        call refer_to
; Moves object E to position D, which may be HERE, and keeps count of what is carried.
move_object:
        call position_of_e
        cp CARRIED
        jr nz,.taken
        dec (ix+CARRIED_COUNT)
.taken:
        ld a,d
        call resolve_here
        ld (hl),a
        cp CARRIED
        ret nz
        inc (ix+CARRIED_COUNT)
        ret

do_swap:
        call position_of_e
        push hl
        call value_for_target
        call refer_to
        ld (hl),d
        pop hl
        ld (hl),a
        ret

do_dropall:
        ld (ix+CARRIED_COUNT),0
        call all_objects
.object:
        ld a,(hl)
        call is_held
        jr nz,.next
        ld a,(ix+LOCATION)
        ld (hl),a
.next:
        inc hl
        djnz .object
        ret

; Sets up a loop: HL = the positions, B = how many, C = 0.
all_objects:
        ld hl,OBJECTS
        ld bc,(DB_OBJECT_COUNT-1)
        ld c,0
        ret

do_reset:
        call all_objects
.object:
        ld a,(hl)
        call is_held
        jr z,.next
        ld d,a
        push hl
        call is_container
        jr nz,.found
        ld a,d
        cp (ix+LOCATION)
        ld d,e
        jr z,.found
        ld hl,(DB_OBJECT_STARTS)
        ld a,c
        call index_bytes
        ld d,(hl)
.found:
        pop hl
        ld (hl),d
.next:
        inc hl
        inc c
        djnz .object
        ld (ix+LOCATION),e
        jp describe

; NZ if D is the number of a container. Keeps BC and DE.
is_container:
        ld a,d
        ld hl,DB_OBJECT_COUNT
        cp (hl)
        sbc a,a
        ret z
        ld a,d
        call attributes_of
        bit CONTAINER_BIT,a
        ret
