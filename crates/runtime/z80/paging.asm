; The 128K's banks. Each page of a database ends with its own number, which tells what is paged in.

PAGING_PORT     equ $7FFD
PAGING_BASIC_ROM equ $10

; Pages in the bank of location A, and returns its index there in A. Keeps BC, DE and HL.
page_location:
        push hl
        ld hl,DB_LOCATION_COUNT
        cp (hl)
        jp nc,invalid_argument
        ld hl,DB_LOCATION_PAGES
        jr page_item

; The same for message A.
page_message:
        push hl
        ld hl,DB_MESSAGE_PAGES
page_item:
        inc hl
        inc hl
        cp (hl)                 ; an unused page starts at 255
        jr c,.found
        cp 255
        jr nz,page_item
.found: dec hl
        push af
        ld a,(hl)
        call page_bank
        pop af
        dec hl
        sub (hl)
        pop hl
        ret

page_zero:
        xor a
; Pages in bank A. Keeps all but AF.
page_bank:
        push hl
        ld hl,DB_PAGE
        cp (hl)
        call nz,switch_bank
        cp (hl)
        pop hl
        ret z
        ld a,REPORT_OUT_OF_MEMORY
        jp fail

; Asks for bank A, which a 48K machine ignores. Keeps everything.
switch_bank:
        push af
        push bc
        or PAGING_BASIC_ROM
        ld (BANKM),a
        ld bc,PAGING_PORT
        out (c),a
        pop bc
        pop af
        ret
