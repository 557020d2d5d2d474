; The object actions that make checks and report: GET, DROP and their kin, and the automatic forms.
; Throughout, E is the object, D the container, and C the system message for the check in hand.

do_autog:
        ld hl,search_to_get
        ld c,26
        call find_named
        jr c,refuse
do_get:
        call refer_to
        ld c,25
        call is_held
        jr z,refuse
        inc c
        cp (ix+LOCATION)
        jr nz,refuse
lift:
        call weigh_load
        ld c,43
        add a,(ix+REFERENCED_AT+1)
        jr c,refuse
        ld d,a
        ld a,(ix+STRENGTH)
        cp d
        jr c,refuse
take:
        ld bc,36 * 256 + 27
; Carries the object and says B, or, with full hands, says C and ends any DOALL.
carry:
        ld d,CARRIED
        ld a,(ix+CARRIED_COUNT)
        cp (ix+MOST_CARRIED)
        jr c,move_and_say
        ld a,(DB_OBJECT_COUNT)
        ld (doall_object),a
; Says C, forgets the rest of the line and leaves the table.
refuse:
        ld a,c
        call print_system
refused:
        call drop_input
        jp leave_table

do_autor:
        ld hl,search_to_remove
        ld c,23
        call find_named
        jr c,refuse
do_remove:
        call refer_to
        ld c,50
        cp CARRIED
        jr z,refuse
        cp (ix+LOCATION)
        jr z,refuse
        ld c,23
        cp WORN
        jr nz,refuse
        ld c,41
        bit 7,(ix+REFERENCED_AT+3)
        jr z,refuse
        ld bc,38 * 256 + 42
        jr carry

do_autod:
        call find_carried
        jr c,refuse
do_drop:
        ld c,24
        call check_carried
        jr nz,refuse
        ld b,39
        ld d,HERE
; Moves the object to D and says B.
move_and_say:
        call move_object
        ld a,b
        jp print_system

do_autow:
        call find_carried
        jr c,refuse
do_wear:
        ld c,29
        call check_carried
        jr nz,refuse
        ld c,40
        bit 7,(ix+REFERENCED_AT+3)
        jr z,refuse
        ld b,37
        ld d,WORN
        jr move_and_say

do_autop:
        ld d,e
        call find_carried
        jr c,refuse
do_putin:
        call require_container
        ld c,24
        call check_carried
        jr nz,refuse
        call move_object
        ld c,44
; Says C, and ends the sentence with the container's name.
say_with_container:
        ld a,c
        call print_system
        ld a,d
        call print_name
        ld a,51
        jp print_system

do_autot:
        ld d,e
        ld hl,search_to_take_out
        ld (hl),d
        ld c,52
        call find_named
        jr nc,do_takeout
        ld a,c
        cp 52
        jp nz,refuse
refuse_with_container:
        call say_with_container
        jp refused
do_takeout:
        call require_container
        call refer_to
        ld c,25
        call is_held
        jp z,refuse
        cp d
        jr z,.inside
        ld c,45
        cp (ix+LOCATION)
        jr z,refuse_with_container
        ld c,52
        jr refuse_with_container
.inside:
        call position_of
        call is_held
        jp z,take               ; the player bears its weight already
        jp lift

require_container:
        call is_container
        ret nz
        jp invalid_argument

; Refers to the object. NZ if it is not carried, with C = the reason: as given if it is worn.
check_carried:
        call refer_to
        cp WORN
        jr z,.compare
        ld c,49
        cp (ix+LOCATION)
        jr z,.compare
        ld c,28
.compare:
        cp CARRIED
        ret

do_whato:
find_carried:
        ld hl,search_to_drop
        ld c,28
; Refers to the object that the sentence names (E), trying the positions listed at HL in turn.
; Carry if it is in none of them; C then becomes 8 if the noun names no object at all. Keeps D.
find_named:
        call search_positions
        push af
        push bc
        call refer_to
        pop bc
        pop af
        ret

search_positions:
        ld e,NONE
        ld a,(ix+NOUN1)
        cp e
        scf
        ret z
.position:
        ld a,(hl)
        inc hl
        push hl
        call resolve_here
        ld b,a
        call find_at
        pop hl
        jr nc,.missed
        ld a,b
        sub ANYWHERE
        cp 1
        ret
.missed:
        ld a,b
        cp ANYWHERE
        jr nz,.position
        ld c,8
        scf
        ret

; E = the first object at position B that the sentence names, with carry, or else NONE. Keeps BC and D.
find_at:
        ld e,0
.object:
        ld a,b
        cp ANYWHERE
        jr z,.words
        call position_of_e
        cp b
        jr nz,.next
.words:
        push de
        ld a,e
        call words_of
        ld hl,(FLAGS+NOUN1)
        call words_match
        pop de
        scf
        ret z
.next:
        inc e
        ld a,(DB_OBJECT_COUNT)
        cp e
        jr nz,.object
        ld e,NONE
        ret

ANYWHERE        equ NOT_CREATED ; no search is for that position itself
search_to_get:      db HERE, CARRIED, WORN, ANYWHERE
search_to_remove:   db WORN, CARRIED, HERE, ANYWHERE
search_to_take_out: db 0        ; the container, and then as for dropping
search_to_drop:     db CARRIED, WORN, HERE, ANYWHERE
