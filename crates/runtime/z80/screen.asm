; The screen as a whole: clearing, colours, the print position, the five modes, reports and sound.

SC_CLEAR_ALL    equ $0DAF
SC_CLEAR_LOWER  equ $0D6E
SC_CLEAR_LINES  equ $0E44       ; the bottom B lines
SC_OPEN_CHANNEL equ $1601
SC_KEEP_COLOURS equ $1CAD       ; makes the temporary colours permanent
SC_SET_BORDER   equ $229B
SC_PRINT_STRING equ $203C       ; BC bytes from DE
SC_PRINT_ENTRY  equ $0C0A       ; string A of the table at DE
SC_REPORTS      equ $1391
SC_STACK_A      equ $2D28
SC_BEEP         equ $03F8

SC_TOP_LEFT     equ $1821

; The flags that govern the screen, as offsets from IX.
PICTURE_OPTIONS equ 29          ; bit 5 never, bit 6 always, bit 7 once more
SCROLL_TOP      equ 39
MODE_OPTIONS    equ 40          ; bits 0-2 the mode, bit 6 "More...", bit 7 keep the border
SPLIT_LINE      equ 41

; Sets the database's colours and font, and clears the screen.
screen_start:
        call reset_printing
        call open_upper_screen
        ld hl,DB_UDGS
        ld (UDG),hl
        ld de,DB_COLOURS
        ld bc,12
        call SC_PRINT_STRING
        call SC_KEEP_COLOURS
        ld a,(DB_BORDER)
        call SC_SET_BORDER
        ld a,(DB_CHARSET)
        ld (permanent_font),a
        jr clear_screen

do_cls: ld (ix+SCROLL_TOP),24
clear_screen:
        call flush_word
hook_clear:
        call SC_CLEAR_ALL
        ld hl,SC_TOP_LEFT
        ld (saved_position),hl
        xor a
        ld (drops_spaces),a

wipe_lower_screen:
        call SC_CLEAR_LOWER

; Also takes over the output of channels K and S, which the ROM takes back whenever it clears.
open_upper_screen:
        ld hl,(CHANS)
        call .connect
        ld de,4
        add hl,de
        call .connect
        ld a,2
        call SC_OPEN_CHANNEL
        jp reset_style
.connect:
        ld (hl),channel_output & $FF
        inc hl
        ld (hl),channel_output >> 8
        ret

; Prints the waiting word, and goes back to the permanent colours and font. Keeps A and DE.
settle: push af
        push de
        call flush_word
        call open_upper_screen
        pop de
        pop af
        ret

open_lower_screen:
        call flush_word
        ld a,1
        call SC_OPEN_CHANNEL
        call reset_style
        ld bc,SC_TOP_LEFT
        jp PR_SET_POSITION

; Forgets whatever an error cut short.
reset_printing:
        xor a
        ld (parameters_due),a
        ld (is_unwrapped),a
        ld (pending_word),a
        ret

; Prints error report A in the lower screen.
print_report:
        push af
        call reset_printing
        call wipe_lower_screen
        call open_lower_screen
        pop af
        ld de,SC_REPORTS
        cp REPORT_LIMIT_REACHED
        jr c,.print
        ld de,.limit
        xor a
.print: call SC_PRINT_ENTRY
        jp flush_word
.limit: db $80,"Limit reache",'d'+$80

describe_dark:
        ld (ix+SCROLL_TOP),24   ; even in mode 4
        call clear_for_text
        xor a
        jp print_system

describe_lit:
        call picture_is_due
        res 7,(ix+PICTURE_OPTIONS)
        jr c,.picture
        call clear_for_text
        jr .text
.picture:
        call show_location_picture
.text:  ld a,(ix+LOCATION)
        call print_location
        bit STATE_FRESH,(iy+STATE)
        res STATE_FRESH,(iy+STATE)
        call nz,do_newline      ; PAW ends the first text after loading so, and title pages show it
        call screen_mode
        cp 4
        ret nz

do_protect:
        ld a,(S_POSN+1)
        ld (ix+SCROLL_TOP),a
        ret

; A = the mode, and zero is set in mode 0.
screen_mode:
        ld a,(ix+MODE_OPTIONS)
        and 7
        ret

clear_for_text:
        call settle
        call screen_mode
        cp 4
        jp z,clear_screen
        ld (ix+SCROLL_TOP),24
        dec a
        ret z
        jp clear_screen

; Sets carry if the location's picture is to be drawn, and marks it as shown.
picture_is_due:
        call screen_mode
        cp 1
        ret z
        cp 4
        ret z
        ld a,(ix+LOCATION)
        call picture_colour
        and $80
        ret z
        bit 5,(ix+PICTURE_OPTIONS)
        ret nz
        bit 6,(ix+PICTURE_OPTIONS)
        scf
        ret nz
        ld a,(ix+LOCATION)
        ld b,a
        rrca
        rrca
        rrca
        and 31
        ld hl,UNSEEN
        call index_bytes
        ld a,1
        inc b
.mask:  rrca
        djnz .mask
        and (hl)
        jr z,.seen
        xor (hl)
        ld (hl),a
        scf
        ret
.seen:  ld a,(ix+PICTURE_OPTIONS)
        rla
        ret

; Draws it on a screen of its own colours, then makes room for the text.
show_location_picture:
        call flush_word
        ld a,(BORDCR)
        push af
        ld hl,(ATTR_P)
        push hl
        ld a,(P_FLAG)
        push af
        ld a,(ix+LOCATION)
        call picture_colour
        and $3F
        ld l,a
        ld h,0
        ld (ATTR_P),hl
        bit 7,(ix+MODE_OPTIONS)
        call z,border_from_paper
        xor a
        ld (P_FLAG),a
        call clear_screen
        ld a,(ix+LOCATION)
        call draw_picture
        call flush_word
        call screen_mode
        jr nz,restore_after_picture
        res 5,(iy+IN_FLAGS)
hook_picture_wait:
        ld a,(iy+IN_FLAGS)
        and 1 << 5
        jr z,hook_picture_wait
hook_picture_wait_end:
        res 5,(iy+IN_FLAGS)
restore_after_picture:
        pop af
        ld (P_FLAG),a
        pop hl
        ld (ATTR_P),hl
        pop af
        call border_from_paper
        call screen_mode
        jp z,do_cls
        ld a,(ix+SPLIT_LINE)
        call valid_line
        ld (ix+SCROLL_TOP),a
        ld b,a
        call SC_CLEAR_LINES
        call PR_SET_POSITION    ; clearing left C at the left edge
        jp open_upper_screen

border_from_paper:
        rrca
        rrca
        rrca
        and 7
        jp SC_SET_BORDER

do_picture:
        call settle
        ld hl,(S_POSN)
        push hl
        ld a,e
        call draw_picture
        call flush_word
        call reset_style
        pop bc
        jp PR_SET_POSITION

do_paper:
        ld a,17
        jr set_colour
do_ink: ld a,16
set_colour:
        call settle
        rst $10
        ld a,e
        rst $10
        jp SC_KEEP_COLOURS

do_border:
        ld a,e
        and 7
        jp SC_SET_BORDER

do_charset:
        call settle
        ld a,e
        call select_font
        ret nc
        ld (permanent_font),a
        ret

do_printat:
        ld a,22
        rst $10
        ld a,e
        rst $10
        ld a,d
        rst $10
        ret

do_saveat:
        call settle
        ld hl,(S_POSN)
        ld (saved_position),hl
        ret

do_backat:
        call settle
        ld bc,(saved_position)
        jp PR_SET_POSITION

do_mode:
        ld a,d
        rrca
        rrca
        or e
        ld (ix+MODE_OPTIONS),a
        ret

do_line:
        ld a,24
        sub e
        ld (ix+SPLIT_LINE),a
        ret

do_pause:
        ld a,e
hook_pause_wait:
        halt
        dec a
        jr nz,hook_pause_wait
hook_pause_wait_end:
        ret

; BEEP E/100, D/2 - 60, worked out on the ROM's calculator.
do_beep:
        push de
        ld a,e
        call SC_STACK_A
        ld a,100
        call .divide
        pop af
        call SC_STACK_A
        ld a,2
        call .divide
        ld a,60
        call SC_STACK_A
        rst $28
        db $03,$38              ; subtract
        call SC_BEEP
        ld ix,FLAGS
        ret
.divide:
        call SC_STACK_A
        rst $28
        db $05,$38
        ret

saved_position: dw SC_TOP_LEFT
