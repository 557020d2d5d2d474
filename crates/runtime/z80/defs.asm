; Addresses that several files share.

; The position, and the entries after it, lie where authors' EXTERN code expects them.
FLAGS                   equ $85B0 + SPANISH * $10
OBJECTS                 equ FLAGS + $100        ; each object's place, ended by $FF
UNSEEN                  equ FLAGS + $200        ; a bit for each picture not yet shown
EXTVEC                  equ FLAGS + $220
POSITION_SIZE           equ EXTVEC - FLAGS

; The database's header.
DATABASE                equ $9300
DB_UDGS                 equ DATABASE
DB_SHADES               equ DATABASE + 152
DB_CHARSET              equ DATABASE + 281
DB_MESSAGE_PAGES        equ DATABASE + 282      ; pairs of first number and bank, ended by $FF
DB_LOCATION_PAGES       equ DATABASE + 296
DB_COLOURS              equ DATABASE + 311
DB_BORDER               equ DATABASE + 323
DB_OBJECT_COUNT         equ DATABASE + 324
DB_LOCATION_COUNT       equ DATABASE + 325
DB_MESSAGE_COUNT        equ DATABASE + 326
DB_SYSTEM_COUNT         equ DATABASE + 327
DB_PROCESS_COUNT        equ DATABASE + 328
DB_FONT_COUNT           equ DATABASE + 329
DB_FONTS                equ DATABASE + 330
DB_DICTIONARY           equ DATABASE + 332

; The footer of each page: pointers to its tables, then its own number.
DB_PROCESSES            equ $FFD9
DB_OBJECT_TEXTS         equ $FFDB
DB_LOCATION_TEXTS       equ $FFDD
DB_MESSAGES             equ $FFDF
DB_SYSTEM_MESSAGES      equ $FFE1
DB_CONNECTIONS          equ $FFE3
DB_VOCABULARY           equ $FFE5
DB_OBJECT_STARTS        equ $FFE7
DB_OBJECT_WORDS         equ $FFE9
DB_OBJECT_WEIGHTS       equ $FFEB
DB_PICTURES             equ $FFF1
DB_PICTURE_COLOURS      equ $FFF3
DB_PAGE                 equ $FFFF

; The ROM's variables. IY points to ERR_NR.
BANKM                   equ $5B5C
LAST_K                  equ $5C08
CHARS                   equ $5C36
ERR_NR                  equ $5C3A
ROM_FLAGS               equ $5C3B
TV_FLAG                 equ $5C3C
ERR_SP                  equ $5C3D
NEWPPC                  equ $5C42
NSPPC                   equ $5C44
BORDCR                  equ $5C48
CHANS                   equ $5C4F
CURCHL                  equ $5C51
FLAGS2                  equ $5C6A
DF_SZ                   equ $5C6B
SEED                    equ $5C76
FRAMES                  equ $5C78
UDG                     equ $5C7B
COORDS                  equ $5C7D
DF_CC                   equ $5C84
S_POSN                  equ $5C88
SCR_CT                  equ $5C8C
ATTR_P                  equ $5C8D
MASK_P                  equ $5C8E
ATTR_T                  equ $5C8F
MASK_T                  equ $5C90
P_FLAG                  equ $5C91
RAMTOP                  equ $5CB2

; Numbers for `fail`.
REPORT_OK               equ 0
REPORT_OUT_OF_MEMORY    equ 4
REPORT_STOP             equ 9
REPORT_INVALID_ARGUMENT equ 10
REPORT_OUT_OF_RANGE     equ 11
REPORT_BREAK            equ 13
REPORT_INVALID_COLOUR   equ 20
REPORT_TAPE_ERROR       equ 27
REPORT_LIMIT_REACHED    equ 31
