; SAVE and LOAD of the position, and loading a database.

ROM_TRANSFER    equ $075A       ; BASIC's SAVE or LOAD of the header at IX and the data at HL
ROM_LOAD_BYTES  equ $0556       ; A = flag byte, DE bytes to IX; no carry on failure
ROM_LOAD_BLOCK  equ $0802       ; the same, but failure is an error
TAPE_OPERATION  equ $5C74       ; T_ADDR: 0 saves, 1 loads

CODE_FILE       equ 3
HEADER_SIZE     equ 17
HEADER_LETTER   equ 10          ; the last of the name
HEADER_LENGTH   equ 11
HEADER_START    equ 13
FILE_NAME_PROMPT equ 54

position_header:
        db CODE_FILE, "         #"
        dw POSITION_SIZE, FLAGS, $8000
found_header:                   ; the ROM wants it straight after the one that it looks for
        ds HEADER_SIZE

do_save:
        xor a
        jr transfer_position
do_load:
        ld a,1
transfer_position:
        push af
        call ask_file_name
        pop af
        ld (TAPE_OPERATION),a
        ld a,1
        ld (is_unwrapped),a     ; or the ROM's last word would wait for a space
        ld ix,position_header
        ld hl,FLAGS
        call ROM_TRANSFER
        ld ix,FLAGS
        call reset_printing
        call wipe_lower_screen
        jp describe

; The name ends at a space. A database for the early interpreters may have no prompt for it.
ask_file_name:
        ld a,(DB_SYSTEM_COUNT)
        cp FILE_NAME_PROMPT + 1
        ld a,FILE_NAME_PROMPT
        jr nc,.ask
        ld a,2
        or a
.ask:   call read_line
        ld hl,line_buffer
        ld de,position_header + 1
        ld b,HEADER_LETTER - 1
.letter:
        ld a,(hl)
        inc hl
        cp ' ' + 1
        jr nc,.store
        dec hl
        ld a,' '
.store: ld (de),a
        inc de
        djnz .letter
        jp drop_input

; Loads two files for each page in the location directory, and starts the game. Their names end in
; A, B, C and so on. Errors go to whoever called, which is normally BASIC.
load_database:
        xor a
        call switch_bank
        ld c,'A'
        ld hl,DB_LOCATION_PAGES
.page:  push hl
        call load_next_file
        call load_next_file
        pop hl
        xor a
        call switch_bank
        inc hl
        inc hl
        ld a,(hl)
        inc a
        jp z,start
        inc hl
        ld a,(hl)
        dec hl
        call claim_bank
        jr .page

; Pages in bank A, having seen that it is not bank 0 under another name.
claim_bank:
        ld b,a
        call switch_bank
        ld (DB_PAGE),a
        xor a
        call switch_bank
        ld a,(DB_PAGE)
        or a
        ld a,b
        jp z,switch_bank
        xor a
        ld (DB_PAGE),a
        rst 8
        db REPORT_OUT_OF_MEMORY - 1

; Loads the next CODE file whose name ends in C, where its header says, and steps C on.
load_next_file:
        push bc
        ld ix,found_header
        ld de,HEADER_SIZE
        xor a
        scf
        call ROM_LOAD_BYTES
        pop bc
        jr nc,load_next_file
        ld a,(found_header)
        cp CODE_FILE
        jr nz,load_next_file
        ld a,(found_header + HEADER_LETTER)
        cp c
        jr nz,load_next_file
        inc c
        push bc
        ld ix,(found_header + HEADER_START)
        ld de,(found_header + HEADER_LENGTH)
        ld a,$FF
        scf
        call ROM_LOAD_BLOCK
        pop bc
        ret
