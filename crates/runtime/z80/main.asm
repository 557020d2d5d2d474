; The whole interpreter, laid out round the position, whose address is fixed.

        include "defs.asm"

; The lower part ends where the position starts. Memory below $8000 is slowed by the display, so
; what runs least comes first.
        org FLAGS - (lower_end - lower_start)
lower_start:
HIGHEST_CLEAR equ lower_start - 1
        include "tape.asm"
        include "extern.asm"
        include "session.asm"
        include "input.asm"
        include "screen.asm"
        include "lists.asm"
        include "handling.asm"
        include "objects.asm"
        include "parser.asm"
        include "random.asm"
        include "mainloop.asm"
        include "text.asm"
lower_end:

        ds POSITION_SIZE

; Authors' loaders and code rely on these offsets. POKE EXTVEC,195 turns the RET into a jump.
        assert $ == EXTVEC
        ret
        dw run_basic
        jp clear_screen
        ds 3, $C9
extvec_load:
        jp load_database
        db 0                    ; loaders poke a row for file names here, but none are shown

        include "paging.asm"
        include "tables.asm"
        include "flags.asm"
        include "print.asm"
        include "picture.asm"
        include "fill.asm"
        include "descriptor.asm"
upper_end:
        ds DATABASE - $
