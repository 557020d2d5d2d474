; The database's texts, objects' names and numbers. Each routine leaves the paging as it found it.

TX_END          equ 31

do_message:
        call do_mes
        jp do_newline

do_mes: ld a,e
print_message:
        call keep_context
        call page_message
        ld hl,(DB_MESSAGES)
        jr print_item

print_location:
        call keep_context
        call page_location
        ld hl,(DB_LOCATION_TEXTS)
        jr print_item

print_object:
        call keep_context
        call find_object_text
        jr hook_text

do_sysmess:
        ld a,e
print_system:
        call keep_context
        call find_system_text
        jr hook_text

; Prints text A of the table at HL.
print_item:
        call word_at_index
hook_text:
.next:  call next_code
        ret z
        cp '_'
        jr z,.name
        rst $10
        jr .next
.name:  ld (saw_underscore),a
        ld a,(ix+REFERENCED)
        call print_name
        jr .next

; HL = the text of object A, or of system message A, with its page in.
find_object_text:
        ld hl,DB_OBJECT_TEXTS
        jr find_on_page_zero
find_system_text:
hook_system_message:
        ld hl,DB_SYSTEM_MESSAGES
find_on_page_zero:
        ld e,a
        xor a
        call ensure_bank
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,e
        jp word_at_index

; A = the next code of the text at HL. Zero is set at its end.
next_code:
        ld a,(hl)
        inc hl
        cpl
        cp TX_END
        ret

; Has BC, DE, HL and the paging restored when its caller returns. Keeps A and DE.
keep_context:
        ex (sp),hl
        push de
        push bc
        ld bc,(DB_PAGE-1)
        push bc
        call .resume
        pop af
        call ensure_bank
        pop bc
        pop de
        pop hl
        ret
.resume:
        jp (hl)

; Pages in bank A, unless it is in already.
ensure_bank:
        push hl
        ld hl,DB_PAGE
        cp (hl)
        pop hl
        ret z
        jp page_bank

; Prints the name of object A as `_` does: without its first word, in English.
print_name:
        if SPANISH == 0
        cp 255
        ret z
        call keep_context
        call find_name
.article:
        call next_code
        ret z
        cp ' '
        jr nz,.article
        jr print_rest_of_name
        endif

; Prints the name of object A for the middle of a sentence, lowering the first capital
; of its first word.
print_list_name:
        cp 255
        ret z
        call keep_context
        call find_name
.next:  call next_name_code
        ret z
        cp ' '
        jr z,.last
        cp 'A'
        jr c,.other
        cp 'Z'+1
        jr c,.capital
.other: rst $10
        jr .next
.capital:
        or 'a'-'A'
.last:  rst $10
print_rest_of_name:
        call next_name_code
        ret z
        rst $10
        jr print_rest_of_name

; HL = the text of object A, past its leading spaces.
find_name:
        call find_object_text
.space: call next_code
        cp ' '
        jr z,.space
        dec hl
        ret

; A name ends at a full stop.
next_name_code:
        call next_code
        ret z
        cp '.'
        ret

; Prints system message 10: straight on, or if the row is nearly full, after a tab to the margin.
print_worn_tag:
        call keep_context
        ld a,10
        call find_system_text
        ld b,PR_WIDTH+1
.count: dec b
        call next_code
        jr nz,.count
        ld a,(S_POSN)           ; the waiting word is not counted
        add a,b
        cp PR_WIDTH+1
        jr nc,.fits
        ld a,23                 ; TAB
        rst $10
        ld a,b
        rst $10
        xor a
        rst $10
.fits:  ld a,10
        jp print_system

do_turns:
        ld a,17
        call print_system
        ld hl,(FLAGS+TURN_COUNT)
        call print_number
        ld a,18
        call print_system
        dec hl
        ld a,h
        or l
        ld a,19
        call nz,print_system
        ld a,20
        jp print_system

do_score:
        ld a,21
        call print_system
        ld e,30
        call do_print
        ld a,22
        jp print_system

do_print:
        ld d,0
        ld hl,FLAGS
        add hl,de
        ld l,(hl)
        ld h,d

; Prints HL in decimal. Keeps BC, DE and HL.
print_number:
        push hl
        push bc
        xor a
        ld b,16
.divide:
        add hl,hl
        rla
        cp 10
        jr c,.less
        sub 10
        inc l
.less:  djnz .divide
        ld c,a
        ld a,h
        or l
        call nz,print_number
        ld a,c
        add a,'0'
        rst $10
        pop bc
        pop hl
        ret
