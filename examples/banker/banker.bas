# The banker: keeps the accounts of a board game. See README.md.
#
# Money is a pair of whole numbers, units and ten-millionths, because BASIC
# would round a fraction such as 0.1.
#   w(a), f(a), b$(a)   account a's units, its fraction, and both as text
#   h(n,1..4)           a transfer to undo: sender, recipient, units, fraction
#   t$(n), t(n)         the words last typed, and their lengths

border 1: paper 1: ink 7: cls
let one=1e7: let limit=1e8: let depth=500
gosub @guard

@afresh:
cls: print bright 1;"BANKER"''
let m$="Give a number from 1 to 13."
@players:
let q$="Players (1-13)?": gosub @ask: let j=1: gosub @number
if not ok or words>1 or minus or w<1 or w>13 or f then print m$: goto @players
let players=w: let accounts=w
if players>6 then goto @money
let q$="Second currency (y/n)?": gosub @yesno
if yes then let accounts=2*players+1

@money:
let q$="Starting money (or Enter)?": gosub @ask: let w=0: let f=0: let ok=1: let minus=0
if words then let j=1: gosub @number
gosub @spell
if not ok or words>1 or minus or long then print "Give a sum of up to 8 digits.": goto @money
dim w(accounts): dim f(accounts): dim b$(accounts,9): dim h(depth,4)
for a=1 to accounts: gosub @store: next a
let latest=0: let kept=0
cls
@help:
print "Type sender, recipient and sum,"'"as in 0 1 200. The Bank is 0."
print "Also UNDO, NEW and HELP."

@balances:
print
for a=1 to accounts
gosub @name
print (" " and a<10);a;" ";n$;tab 21; bright 1;b$(a)
next a

let q$="From, to, sum?": gosub @ask: cls
if not words then goto @balances
if words=3 then goto @transfer
if words>1 then goto @mistyped
if t$(1, to 5)="undo " or t$(1, to 2)="u " then goto @undo
if t$(1, to 4)="new " then goto @confirm
if t$(1,1)="h" or t$(1,1)="?" then goto @help
let j=1: gosub @account
if not ok then goto @mistyped
if a<0 then goto @unknown
if a=0 then print "The Bank never runs out.": goto @balances
gosub @show: goto @balances

@confirm:
print "This wipes every account."
let q$="Start a new game (y/n)?": gosub @yesno
if yes then goto @afresh
cls: goto @balances

@transfer:
let j=1: gosub @account: let sender=a: let sound=ok
let j=2: gosub @account: let recipient=a: let sound=sound and ok
let j=3: gosub @number
if not sound or not ok then goto @mistyped
if sender<0 or recipient<0 then goto @unknown
if minus then print "Refused: the sum is negative.": goto @refused
gosub @spell
if long then print "Refused: the sum has more than  8 digits.": goto @refused
let units=w: let fraction=f: let s$=v$
if not sender then goto @fits
if w(sender)>w or w(sender)=w and f(sender)>=f then goto @fits
let w=w-w(sender): let f=f-f(sender): gosub @carry
print "Refused: account ";sender;" is short:"'"-";v$: goto @refused

@fits:
if sender=recipient then goto @record
let a=sender: let sign=-1: gosub @add: let sound=not long
let a=recipient: let sign=1: gosub @add
if long or not sound then print "Refused: a balance would have   more than 8 digits.": goto @refused
@record:
let latest=latest+1-(depth and latest=depth): let kept=kept+(kept<depth)
let h(latest,1)=sender: let h(latest,2)=recipient: let h(latest,3)=units: let h(latest,4)=fraction
@shift:
print "Moved ";s$;" from ";sender;" to ";recipient;"."
if sender<>recipient then let a=sender: let sign=-1: gosub @add: gosub @store
let a=recipient: if sender<>a then let sign=1: gosub @add: gosub @store
if a then gosub @show: goto @balances
print "Account 0, the Bank, got ";s$: goto @balances

# Transfers are taken back latest first, so the reverse one always fits.
@undo:
if not kept then print "There is nothing to undo.": goto @balances
let sender=h(latest,2): let recipient=h(latest,1): let units=h(latest,3): let fraction=h(latest,4)
let latest=latest-1+(depth and latest=1): let kept=kept-1
let w=units: let f=fraction: gosub @spell: let s$=v$
print "Undone.": goto @shift

@mistyped:
print "Error: type three numbers, like 0 1 200, or HELP.": goto @refused
@unknown:
print "Error: the accounts are 0 to ";accounts;"."
@refused:
print "Nothing moved.": goto @balances

@show:
let w=w(a): let f=f(a): gosub @spell
print "Account ";a;" has ";v$: return

# n$ = whose account a is.
@name:
let n$="Player "+str$ a
if a>players then let n$="Player "+str$ (a-players)+" (2nd)"
if a>2*players then let n$="Bank (2nd)"
return

# w, f = account a's balance, plus or minus the sum. The Bank's stays 0.
@add:
let w=0: let f=0
if a then let w=w(a)+sign*units: let f=f(a)+sign*fraction
@carry:
if f<0 then let f=f+one: let w=w-1
if f>=one then let f=f-one: let w=w+1
# v$ = w and f as text; long if that takes more than 8 digits.
@spell:
let v$=str$ w: let long=w>=limit
if not f then return
let z$=str$ (one+f)
for i=8 to 2 step -1: if z$(i)="0" then next i
if long then return
let v$=v$+"."+z$(2 to i): let long=len v$>9: return

@store:
if a then let w(a)=w: let f(a)=f: let b$(a)="": let b$(a,10-len v$ to )=v$
return

# a = the account that word j names, less any fraction, or -1 if there is none.
@account:
let a=0: let ok=1
if t$(j, to 2)="b " or t$(j, to 5)="bank " then return
gosub @number: let a=w
if w>accounts or minus and w>0 then let a=-1
return

# w, f and minus = word j, if ok. VAL would stop the program at a slip.
@number:
let w=0: let f=0: let ok=0: let minus=0: let places=-1: let lost=0
if t(j)=0 or t(j)>24 then return
for i=1 to t(j)
let k=code t$(j,i)-48
if i=1 and (k=-3 or k=-5) then let minus=k=-3: goto @onward
if k=-2 and places<0 then let places=0: goto @onward
if k<0 or k>9 then let ok=0: return
let ok=1
if places<0 then let w=w*10+k: goto @onward
if places<7 then let f=f*10+k: let places=places+1: goto @onward
let lost=lost+k
@onward:
next i
for i=1+(places and places>0) to 7: let f=f*10: next i
# An eighth decimal place is too many digits for a sum, and no matter to an account.
if lost and j<>2 and (j=3 or words=1) then let w=limit
let minus=minus and w+f>0: return

@yesno:
gosub @ask: let yes=t$(1,1)="y"
if not yes and t$(1,1)<>"n" then goto @yesno
return

# Asks q$, and splits the answer into words of small letters.
@ask:
poke 23692,255: input (q$);" "; line i$
dim t$(3,24): dim t(3): let words=0: let gap=1
for i=1 to len i$
let k=code i$(i)
if k<=32 or k=code "," or k=code ">" then let gap=1: next i: return
let words=words+gap: let gap=0
if words>3 then return
let t(words)=t(words)+1
if t(words)<=24 then let t$(words,t(words))=chr$ (k+(32 and k>64 and k<91))
next i: return

# BREAK, and cursor down in an INPUT, would stop the program. This error
# routine, in the 48K's printer buffer, goes on after the first and asks again
# after the second. 128 BASIC has code of its own there, and goes without.
@guard:
if peek 23296=245 then return
for a=23296 to 23332: read k: poke a,k: next a
let a=peek 23613+256*peek 23614: poke a,0: poke a+1,91: return
# ld a,(ERR_NR); cp BREAK; jr z,on; cp STOP_IN_INPUT; jp nz,MAIN_4
data 58,58,92,254,20,40,19,254,16,194,3,19
# ld hl,(PPC); ld (NEWPPC),hl; ld (NSPPC),0; res 5,(FLAGX)
data 42,69,92,34,66,92,253,54,10,0,253,203,55,174
# on: ld hl,23296; push hl; ld (ERR_NR),255; jp STMT_R_1
data 33,0,91,229,253,54,0,255,195,125,27
