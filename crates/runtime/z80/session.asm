; QUIT, END, and the position kept in memory.

has_ram_position: db 0
ram_position:   ds POSITION_SIZE

do_quit:
        ld de,12 * 256 + 30
        call ask
        ret z
        jp leave_table

do_end:
        ld de,13 * 256 + 31
        call ask
        jp nz,start
        ld a,14
        call print_system
        res STATE_RUNNING,(iy+STATE)
        ld a,REPORT_OK
        jp fail

; Prompts with system message D. Z if the answer starts as system message E does.
ask:
        push de
        ld a,d
        or a
        call read_line
        call drop_input
        pop de
        ld a,e
        call find_system_text
        ld a,(line_buffer)
        cpl                     ; texts are stored inverted
        cp (hl)
        ret

do_ramsave:
        ld hl,has_ram_position
        ld (hl),1
        ld hl,FLAGS
        ld de,ram_position
        ld bc,POSITION_SIZE
        ldir
        ret

do_ramload:
        ld a,(has_ram_position)
        or a
        jp z,leave_entry
        call mark_done
        ld c,e
        ld b,0
        inc bc
        ld hl,ram_position
        ld de,FLAGS
        ldir
        ld hl,ram_position + 256
        ld de,OBJECTS
        ld bc,POSITION_SIZE - 256
        ldir
        ret
