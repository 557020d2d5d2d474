; Tells an emulator where to watch. Tapes and snapshots carry this, so it is a stored format:
; add addresses at the end, and never move one or change its meaning. `Place` in pawprint-database
; says what each means. It comes last in memory, so that once it has loaded all the code has.

descriptor:
        db "pawprint runtime"
        db 1                    ; the format's version
        db SPANISH
        db (.end - .places) / 2
.places:
        dw FLAGS
        dw process_number
        dw condact_routines
        dw prompt_number
        dw may_time_out
        dw line_pointer
        dw pending_word
        dw describe
        dw hook_any_key_call
        dw hook_more_call
        dw start
        dw hook_start
        dw hook_describe
        dw hook_entry
        dw hook_condact
        dw hook_table
        dw hook_table_end
        dw hook_turn
        dw hook_system_message
        dw hook_chance
        dw hook_char
        dw hook_parameter
        dw hook_clear
        dw do_saveat
        dw do_backat
        dw hook_more
        dw hook_anykey
        dw hook_prompt
        dw hook_editor
        dw hook_accept
        dw hook_input_end
        dw hook_picture
        dw hook_picture_end
        dw hook_error
        dw hook_key_wait
        dw hook_timed_wait
        dw hook_picture_wait
        dw hook_pause_wait
        dw hook_key_wait_end
        dw hook_picture_wait_end
        dw hook_pause_wait_end
.end:
