# StarTrader: a game master's aid for SPI's trading game. See README.md.
#
# Players   h() HT, r() reputation, l() its lowest, x(,3) connections,
#           k() corporation (1 is an entrepreneur), j() goal, n() named good,
#           m(,market) role
# Stores    A ship, or a player's warehouses in one system: o() owner, 0 if the
#           slot is free; a() system, b() zone, c() capacity, e() 1 for
#           warehouses, g(,good) units, f(,good) factories, d$() description
# Markets   Number good*6-6+system: p() price, 0 if there is no market;
#           q() opening price, u() supply modifier, z() stock
# Systems   y(,3) port, law and police
# Orders    w(,5) store, good, units (below 0 to sell), price limit, market
# Deals     d(,5) the two parties, written, exit clause, suspended; e$() terms
# Loans     i(,5) borrower, lender, sum, interest, turn due
# Agents    s() employer
# Typing    t$(), t() the words and their lengths; v() their values
#
# BASIC looks for a line from the top, so the busiest routines come first.

goto @start

# ---- Typing and printing. These use i, j and k. ----

# Asks q$, and splits the answer into words of small letters.
@ask:
poke 23692,255: input (q$);" "; line i$
dim t$(8,12): dim t(8): let words=0: let gap=1: let shown=0
for i=1 to len i$
let k=code i$(i)
if k<32 or k>126 then let i$(i)=" ": let k=32
if k=32 or k=44 then let gap=1: next i: return
let words=words+gap: let gap=0
if words<9 then if t(words)<12 then let t(words)=t(words)+1: let t$(words,t(words))=chr$ (k+(32 and k>64 and k<91))
next i: return

# Prints m$ without breaking its words.
@say:
let shown=shown+1: if shown>20 then gosub @more
if len m$<=32 then print m$: return
for i=32 to 2 step -1: if m$(i)<>" " then next i
if i=1 then print m$: return
print m$( to i);tab 0;: let m$=m$(i+1 to ): goto @say
@more:
input "Enter shows more. "; line k$: cls: let shown=1: return

# Fills v() from the words after the first `skip`, which must be of the kinds in
# p$. A capital marks one that may be left out, which gives -1. If not ok, m$
# says why.
@values:
dim v(8): let ok=words<=skip+len p$: let m$="That is too many words."
for j=skip+1 to skip+len p$
if not ok then return
let k=code p$(j-skip): let x=-1
if k>96 or t(j) then let a$=chr$ (k+(32 and k<97)): gosub @value
let v(j-skip)=x: next j: return

@value:
restore @kinds
@kind:
read k$,low,high,names,m$: if k$<>a$ then goto @kind
let m$="Give "+m$+".": let ok=t(j)>0: let w$=t$(j, to t(j))
if a$="w" or not ok then return
if a$="a" and w$="bank" then let x=0: return
if names<0 then goto @number
for x=low to high
if n$(names+x)=t$(j) or t(j)>2 and n$(names+x, to t(j))=w$ then return
next x: let ok=0: return
# VAL would stop the program at a slip, so it only sees a sound number.
@number:
let dots=0: let digits=0
for i=1 to len w$: let k$=w$(i)
let dots=dots+(k$="."): let digits=digits+(k$>="0" and k$<="9"): next i
let ok=digits>0 and dots<=(a$="x") and digits+dots+(w$(1)="-" or w$(1)="+")=len w$
if ok then let x=val w$: let ok=x>=low and x<=high
if ok and a$="s" then let ok=o(x)>0
if ok and a$="d" then let ok=d(x,1)>0
if ok and a$="l" then let ok=i(x,1)>0
return

# Each kind's letter, its range, where its names are in n$, and what it is.
@kinds:
data "s",1,40,-1,"the number of a ship or warehouse, as on its owner's sheet"
data "n",1,99999,-1,"a whole number from 1","z",0,99999,-1,"a whole number from 0"
data "g",1,4,6,"isotopes, alloys, monopoles or spice"
data "y",1,6,0,"a system: BH, EE, GL, MH, SD or TC"
data "p",1,players,-1,"a player's number","a",0,players,-1,"a player's number, or 0 for the bank"
data "o",1,3,12,"port, planet or space","h",1,6,6,"the name of a good"
data "d",1,12,-1,"a number that DEALS shows","l",1,12,-1,"a loan's number, as on the borrower's sheet"
data "r",least,most,-1,"a number from "+str$ least+" to "+str$ most
data "i",-99,99,-1,"a change such as 3 or -3","x",0,99999,-1,"a number","w",0,0,0,"a name"
data "u",1,3,15,"ton, kg or gram","b",1,3,18,"absent, limited or abundant"
data "m",0,3,22,"none, merchant, contractor or regulator","e",1,3,25,"twogun, dragon or dwarf"
@names:
data "bh","ee","gl","mh","sd","tc","isotopes","alloys","monopoles","spice","weapons","drugs"
data "port","planet","space","ton","kg","gram","absent","limited","abundant"
data "none","merchant","contractor","regulator","twogun","dragon","dwarf"
data "orders","trade","opportunity","investment","check","over"

# w$ = name k.
@name:
for i=12 to 1 step -1: if n$(k,i)=" " then next i
let w$=n$(k, to i): return
# w$ = market m, as "MH spice".
@market:
let k=7+int ((m-1)/6): gosub @name: let k=m-6*(k-7)
let w$=y$(k)+" "+w$: return

# Asks q$ until the answer is a number from least to most, or of the kinds in p$.
@range:
let p$="r"
@get:
gosub @ask: let skip=0: gosub @values
if not ok then gosub @say: goto @get
return
# Asks q$ until the answer starts with a letter of p$. x = its place there.
@letter:
gosub @ask
for x=1 to len p$: if t$(1,1)=p$(x) then return
next x: goto @letter
# Says m$; ok = the answer.
@yes:
gosub @say: let q$="Yes or no?": let p$="yn": gosub @letter: let ok=x=1: return
@hide:
let q$="Enter hides this.": gosub @ask: cls: return

# ---- What several commands need. ----

@die:
let d=1+int (rnd*6): return
@dice:
let d=2+int (rnd*6)+int (rnd*6): return

# room = the free units in store s.
@room:
let room=c(s)
for i=1 to 6: let room=room-g(s,i): next i
let room=room and room>0: return

# s = a cleared store for player p in system y's spaceport, or 0.
@slot:
for s=1 to 40: if o(s) then next s: let s=0: return
let o(s)=p: let a(s)=y: let b(s)=port: let c(s)=0: let e(s)=0
for i=1 to 6: let g(s,i)=0: next i
if s>stores then let stores=s
return
# The same, but it adds n warehouses to any that the player has there.
@depot:
for s=1 to stores: if o(s)=p and a(s)=y and e(s) then goto @extend
next s: gosub @slot: if not s then return
@extend:
let e(s)=1: let c(s)=c(s)+5*n: let d$(s)=str$ (c(s)/5)+" warehouse"+("s" and c(s)>5): return

# net = player p's HT less loans and their interest; owed = the loans alone.
@net:
let net=h(p): let owed=0
for i=1 to 12: if i(i,1)=p then let net=net-i(i,3)-i(i,4): let owed=owed+i(i,3)
next i: return

# Moves n HT from p to q. The bank is 0.
@send:
if p then let h(p)=h(p)-n
if q then let h(q)=h(q)+n
return
@settle:
let q=i(l,2): let n=i(l,3)+i(l,4): let ok=h(p)>=n
if ok then gosub @send: let i(l,1)=0: let m$="Player "+str$ p+" repays "+str$ n+" HT."
return

# Changes player p's reputation by d, and says so in m$.
@repute:
if k(p)=2 then let m$="Player "+str$ p+" has no reputation to change.": return
let r(p)=r(p)+d: if r(p)<l(p) then let l(p)=r(p)
let m$="Player "+str$ p+(" loses " and d<0)+(" gains " and d>=0)+str$ abs d+" reputation.": return

# Rule 24.1, from base, unit, supply and rating: the price `fair`, the range
# low..high that it may move in, and the range least..most of the modifier.
@appraise:
let fair=base*(0.15 and unit=1)+base*(10 and unit>1)
let fair=fair*(5-supply)/4+rating
let low=-int (2.000001-fair): let high=int (fair+2.000001): if low<1 then let low=1
let least=-10: let most=-9
if supply=2 then let least=-8+(3 and unit=3): let most=least+2
if supply=3 then let least=-2: let most=1
return

# ---- The command loop. ----

@poor:
let m$="Player "+str$ p+" has too few HT."
@refuse:
let m$="Refused. "+m$
@tell:
gosub @say
@prompt:
let k=28+phase: gosub @name
let q$="Turn "+str$ turn+", "+w$+">": gosub @ask: cls
if not words then goto @prompt
restore @commands
@command:
read u$,p$,f$,routine
if not routine then let m$="There is no such command. Try HELP.": goto @tell
if len u$<=t(1) then goto @command
if u$( to t(1)+1)<>t$(1, to t(1))+" " then goto @command
let ok=f$=""
for i=1 to len f$: let ok=ok or val f$(i)=phase: next i
if not ok then goto @untimely
let skip=1: gosub @values
if not ok then gosub @say: let m$="Type: "+u$: goto @tell
let p=v(1): let s=p: goto routine
@untimely:
let m$="Not in this phase. Wait for"
if phase=6 then let m$="The game is over": let f$=""
for j=1 to len f$: let k=28+val f$(j): gosub @name: let m$=m$+(" or" and j>1)+" "+w$: next j
let m$=m$+".": goto @refuse

# How each is typed, the kinds of its words, its phases, and its routine.
@commands:
data "next (the next phase)","","12345",@onward
data "end (on to the check phase)","","1234",@end
data "buy STORE UNITS GOOD [LIMIT]","sngN","1",@buy
data "sell STORE UNITS GOOD [LIMIT]","sngN","1",@sell
data "move SHIP SYSTEM [ZONE]","syO","1",@shift
data "markets (prices and stocks)","","",@markets
data "sheet PLAYER (private)","p","",@sheet
data "table (what is public)","","",@table
data "world (the systems)","","",@world
data "pay FROM TO HT (0 is the bank)","aan","",@pay
data "give STORE STORE UNITS GOOD","ssnh","",@give
data "cede STORE PLAYER","sp","234",@cede
data "agent NAME PLAYER","ep","234",@agent
data "oral PLAYER PLAYER","pp","",@oral
data "written PLAYER PLAYER [FIRST'S SHARE OF FEE] [EXIT CLAUSE]","ppZZ","",@written
data "break DEAL PLAYER","dp","",@break
data "suspend DEAL (or revive it)","d","",@suspend
data "done DEAL (it was kept)","d","",@done
data "deals (the agreements)","","",@deals
data "loan PLAYER LENDER HT [INTEREST] [TURN DUE]","panZN","",@loan
data "repay LOAN","l","",@repay
data "warehouse PLAYER SYSTEM NUMBER","pyn","4",@warehouse
data "factory STORE NUMBER GOOD","sng","4",@factory
data "ship PLAYER HULL CARGO-PODS SYSTEM HT","pwzyz","4",@ship
data "scrap SHIP HT (sold or lost)","sz","",@scrap
data "role PLAYER SYSTEM GOOD ROLE","pygm","",@role
data "fix SYSTEM GOOD PRICE","ygn","",@fix
data "rep PLAYER CHANGE","pi","",@rep
data "links PLAYER POL COM CRIM","pzzz","",@links
data "claim PLAYER (shows the goal)","p","5",@claim
data "price BASE UNIT SUPPLY PORT","xubz","",@price
data "rules (the house rules)","","",@rules
data "new (another game)","","",@afresh
data "help (this list)","","",@help
data "","","",0

@help:
restore @commands
@usage:
read m$,p$,f$,routine: if routine then gosub @say: goto @usage
goto @prompt
@afresh:
let m$="Give up this game?": gosub @yes: if ok then run
goto @prompt

# ---- Turns, and the trade machine. ----

@end:
gosub @advance: if phase<5 then goto @end
goto @prompt
@onward:
gosub @advance: goto @prompt
@advance:
if phase=5 then goto @close
let phase=phase+1
if phase=2 then goto @machine
if phase<5 then return
for l=1 to 12
let p=i(l,1): if not p or i(l,5)>turn then next l: return
gosub @settle
if not ok then let d=-5: gosub @repute: let m$="Loan "+str$ l+" is overdue. "+m$+h$
gosub @say: next l: return

# An entrepreneur wins at the end of a check phase.
@close:
if k(1)>1 or turn<last then goto @produce
let best=-1e9
for p=1 to players: gosub @net: let v(p)=net: if net>best then let best=net
next p
if not last and best<1000 then goto @produce
for p=1 to players
if v(p)=best then let m$="Player "+str$ p+" wins with "+str$ best+" HT!": gosub @say
next p: let phase=6: return
@produce:
let turn=turn+1: let phase=1
for s=1 to stores: for g=1 to 4
let n=f(s,g): if not n then goto @made
gosub @room: if n>room then let n=room
let g(s,g)=g(s,g)+n
let m$="Store "+str$ s+"'s factories make "+str$ n+"."+h$: gosub @say
@made:
next g: next s: return

@sell:
let v(2)=-v(2)
@buy:
let m=v(3)*6-6+a(s): gosub @market: if not p(m) then goto @nowhere
if b(s)<>port then let m$="That ship is not in the spaceport.": goto @refuse
if orders=20 then let m$="A turn has room for 20 orders.": goto @refuse
let orders=orders+1: let w(orders,1)=s: let w(orders,2)=v(3): let w(orders,3)=v(2)
let w(orders,4)=v(4): let w(orders,5)=m
let m$="Lodged for "+w$+".": goto @tell

# The five steps: a market, its stock, an order, the trade, the next market.
@machine:
let m$="Trading. Stocks and price moves follow house rules.": gosub @say
for m=1 to 24
if not p(m) then next m: let orders=0: return
gosub @dice: let z(m)=d+u(m) and d+u(m)>0
let p(m)=p(m)+sgn (q(m)-p(m)): let bought=0
@order:
for o=1 to orders
if w(o,5)=m then if w(o,3)>0 and z(m)>0 or w(o,3)<0 and z(m)<12 then gosub @trade: goto @order
next o
for o=1 to orders
if w(o,5)=m then gosub @market: let m$=w$+": store "+str$ w(o,1)+" lapses": gosub @say
next o
let p(m)=p(m)+sgn bought*int ((abs bought+0.5)/3): if p(m)<1 then let p(m)=1
next m: let orders=0: return

@trade:
let s=w(o,1): let g=w(o,2): let way=sgn w(o,3): let n=abs w(o,3): let p=o(s): let w(o,5)=0
if not p then return
if way>0 then gosub @room: let v(1)=z(m): let v(2)=room: let v(3)=int (h(p)/p(m)+1e-6)
if way<0 then let v(1)=12-z(m): let v(2)=g(s,g): let v(3)=n
for i=1 to 3: if v(i)<n then let n=v(i)
next i
if w(o,4)>0 and way*p(m)>way*w(o,4) or b(s)<>port or g*6-6+a(s)<>m then let n=0
let z(m)=z(m)-way*n: let g(s,g)=g(s,g)+way*n: let h(p)=h(p)-way*n*p(m)
gosub @market: let m$=w$+": "+str$ p+(" buys " and way>0)+(" sells " and way<0)+str$ n+" at "+str$ p(m)
let bought=bought+way*n: goto @say

# ---- Money, goods and property. ----

@pay:
let q=v(2): let n=v(3)
if p then if h(p)<n then goto @poor
gosub @send: let m$="Paid "+str$ n+" HT.": goto @tell

@shift:
if e(s) then let m$="Warehouses stay where they are.": goto @refuse
let a(s)=v(2): let b(s)=abs v(3): gosub @store: goto @tell

@give:
let t=s: let s=v(2): let n=v(3): let g=v(4): let f$="234"
if o(s)<>o(t) and (phase<2 or phase>4) then goto @untimely
if a(s)<>a(t) or b(s)<>b(t) then let m$="They are not in the same place.": goto @refuse
if g(t,g)<n then let m$="Store "+str$ t+" has too little.": goto @refuse
gosub @room: if room<n then let m$="Store "+str$ s+" has no room for that.": goto @refuse
let g(t,g)=g(t,g)-n: let g(s,g)=g(s,g)+n
let m$="Moved "+str$ n+" to store "+str$ s+".": goto @tell

@barred:
let m$="Player "+str$ p+"'s special rules forbid that.": goto @refuse
@cede:
let p=v(2): let k=k(p)
if e(s) and k=11 or not e(s) and k=12 and c(s)>2 then goto @barred
if (k=2 or k=12) and f(s,1)+f(s,2)+f(s,3)+f(s,4)>0 then goto @barred
let o(s)=p: let m$="Store "+str$ s+" is now player "+str$ p+"'s.": goto @tell
@agent:
let s(s)=v(2): let m$="That agent now serves player "+str$ v(2)+".": goto @tell

@full:
let m$="There is no room to record another.": goto @refuse
@warehouse:
let y=v(2): let n=v(3): if k(p)=11 then goto @barred
if h(p)<20*n then goto @poor
gosub @depot: if not s then goto @full
let n=20*n
@built:
let q=0: gosub @send: gosub @store: gosub @say
let m$="That cost "+str$ n+" HT."+h$: goto @tell
@factory:
let p=o(s): let g=v(3): if k(p)=2 or k(p)>10 then goto @barred
if not e(s) then let m$="Factories stand by warehouses."+h$: goto @refuse
restore @goods: for i=1 to g: read base,unit,n: next i
let n=n*v(2): if h(p)<n then goto @poor
let f(s,g)=f(s,g)+v(2): goto @built
@ship:
let u$=t$(3, to t(3))+" "+str$ v(3)+"C": let y=v(4): let n=v(5)
if k(p)=12 and v(3)>1 then goto @barred
if h(p)<n then goto @poor
if k(p)=11 then let m$="Is it a legal ship?": gosub @yes: if ok then goto @barred
gosub @slot: if not s then goto @full
let c(s)=2*v(3): let d$(s)=u$: let q=0: gosub @send: gosub @store: goto @tell
@scrap:
if e(s) then let m$="That is no ship.": goto @refuse
let h(o(s))=h(o(s))+v(2): let o(s)=0: let m$="The ship and its cargo are gone.": goto @tell

@loan:
let q=v(2): let n=v(3): let k=k(p): gosub @net
if k=2 or k=11 or k=10 and not q or k=7 and owed+n>1000 then goto @barred
if p=q then let m$="It takes two.": goto @refuse
if v(5)>0 and v(5)<turn then let m$="That turn has passed.": goto @refuse
if not q and k<>7 and owed+n>20*r(p) then let m$="The bank lends 20 HT a point of reputation."+h$: goto @refuse
if q then if h(q)<n then let p=q: goto @poor
for l=1 to 12: if i(l,1) then next l: goto @full
let u$=h$ and v(5)<0
if v(4)<0 then let v(4)=int ((n+9.5)/10)
if v(5)<0 then let v(5)=turn+4
for i=1 to 5: let i(l,i)=v(i): next i
let p=q: let q=v(1): gosub @send: gosub @debt: let m$=m$+u$: goto @tell
@repay:
let l=p: let p=i(l,1): gosub @settle: if not ok then goto @poor
goto @tell
@debt:
let m$="Loan "+str$ l+": "+str$ i(l,3)+" HT and "+str$ i(l,4)+" interest to "+("the bank" and not i(l,2))+("player "+str$ i(l,2) and i(l,2))+", due on turn "+str$ i(l,5)+".": return

@nowhere:
let m$="There is no market for "+w$+".": goto @refuse
@fix:
let m=v(2)*6-6+v(1): gosub @market: if not p(m) then goto @nowhere
let p(m)=v(3): let q(m)=v(3): let m$="The price of "+w$+" is now "+str$ v(3)+".": goto @tell
@role:
let m=v(3)*6-6+v(2): gosub @market: if not p(m) then goto @nowhere
let m(p,m)=v(4): gosub @title: goto @tell
@rep:
let d=v(2): gosub @repute: goto @tell
@links:
for i=1 to 3: let x(p,i)=v(i+1): next i: goto @table

# ---- Agreements. ----

@oral:
let written=0: let share=0: let v(4)=0: goto @agree
@written:
let written=1: let share=v(3)+(6 and v(3)<0): let v(4)=v(4) and v(4)>0
if share>10 then let m$="The whole fee is 10 HT.": goto @refuse
@agree:
let q=v(2): if p=q then let m$="It takes two.": goto @refuse
if h(p)<share then goto @poor
if h(q)<10*written-share then let p=q: goto @poor
for l=1 to 12: if d(l,1) then next l: goto @full
@terms:
let q$="Terms and sums?": gosub @ask: if written and not words then goto @terms
if len i$>64 then print "Keep them to 64 characters.": goto @terms
let h(p)=h(p)-share: let h(q)=h(q)-10*written+share
let d(l,1)=p: let d(l,2)=q: let d(l,3)=written: let d(l,4)=v(4): let d(l,5)=0: let e$(l)=i$
if written then let m$="Player "+str$ p+" pays "+str$ share+" HT of the fee, and player "+str$ q+" pays "+str$ (10-share)+".": gosub @say
gosub @deal: goto @prompt

@break:
let l=p: let p=v(2): let q=d(l,1)+d(l,2)-p: let n=d(l,4)
if p<>d(l,1) and p<>d(l,2) then let m$="That player is no party to it.": goto @refuse
if d(l,5) then let m$="It is suspended: no penalty.": goto @tell
let d(l,1)=0
if not d(l,3) then gosub @die: let d=-d: gosub @repute: goto @tell
let ok=0: if n and h(p)>=n then let m$="Pay the exit clause of "+str$ n+" HT?": gosub @yes
if ok then gosub @send: let m$="Player "+str$ p+" pays "+str$ n+" HT, and keeps all reputation.": goto @tell
let d=-10: gosub @repute: goto @tell
@suspend:
let l=p: let m$="Do both parties agree?": gosub @yes
if ok then let d(l,5)=not d(l,5)
gosub @deal: goto @prompt
@done:
let d(p,1)=0: let m$="Deal "+str$ p+" was kept.": goto @tell
@deals:
let n=0
for l=1 to 12: if d(l,1) then let n=1: gosub @deal
next l: if not n then print "There are no agreements."
goto @prompt
@deal:
for i=64 to 1 step -1: if e$(l,i)=" " then next i
let m$="Deal "+str$ l+", "+("oral" and not d(l,3))+("written" and d(l,3))+(", suspended" and d(l,5))+", players "+str$ d(l,1)+" and "+str$ d(l,2)
let m$=m$+(", exit "+str$ d(l,4)+" HT" and d(l,4))+": "+e$(l, to i): goto @say

# ---- Reports. ----

@markets:
print "Market";tab 13;"Price  Left Mod"
for m=1 to 24
if p(m) then gosub @market: print w$;tab 18-len str$ p(m);p(m);tab 24-len str$ z(m);z(m);tab 28-len str$ u(m);u(m)
next m: goto @prompt
@world:
print "   Port Law Police Patrol"
for y=1 to 6: print y$(y);tab 6;y(y,1);tab 10;y(y,2);tab 17;y(y,3);tab 24;y(y,1)+y(y,2): next y
let m$="The ratings are rolled."+h$: goto @tell
@table:
for p=1 to players: gosub @public: next p: goto @prompt
@public:
restore @corporations: for i=1 to k(p): read home: next i: restore home
read u$: let m$=str$ p+" "+u$: gosub @say
print "  pol ";x(p,1);", com ";x(p,2);", crim ";x(p,3): return
@price:
let base=v(1): let unit=v(2): let supply=v(3): let rating=v(4): gosub @appraise
let u$=str$ fair
let m$="Price "+u$+", so "+str$ low+" to "+str$ high+". Supply modifier "+str$ least+" to "+str$ most+".": goto @tell

@sheet:
gosub @public: let shown=shown+2: read i,i,i,i,i,u$
print h(p);" HT";(", reputation "+str$ r(p) and k(p)<>2)
for s=1 to stores: if o(s)=p then gosub @store: gosub @say
next s
for m=1 to 24: if m(p,m) then gosub @market: gosub @title: gosub @say
next m
for l=1 to 12: if i(l,1)=p then gosub @debt: gosub @say
next l
for s=1 to 3: if s(s)=p then let k=25+s: gosub @name: let m$="Agent: "+w$: gosub @say
next s
if u$<>"" then let m$="Special: "+u$+".": gosub @say
if k(p)>1 then let goal=j(p): let checks=0: gosub @goal
gosub @hide: goto @prompt
@title:
let a$=w$: let k=22+m(p,m): gosub @name: let m$=a$+": "+w$: return
# m$ = store s and all that is in it.
@store:
for i=24 to 1 step -1: if d$(s,i)=" " then next i
let m$="#"+str$ s+" "+d$(s, to i)+", "+y$(a(s))+" ": let k=12+b(s): gosub @name: let m$=m$+w$
for g=1 to 6: let k=6+g
if g(s,g) then gosub @name: let m$=m$+", "+str$ g(s,g)+" "+w$
if g<5 then if f(s,g) then gosub @name: let m$=m$+", "+str$ f(s,g)+" factories of "+w$
next g: gosub @room: let m$=m$+", room for "+str$ room+".": return

@rules:
print "HOUSE RULES": restore @house
@rule:
read m$: if m$<>"" then let m$="* "+m$+".": gosub @say: goto @rule
goto @prompt
@house:
data "A turn is orders, trade, opportunity, investment, check"
data "Ratings are 1D-1. A good is absent, limited or abundant by 1D. Markets are rolled until there are 18"
data "Base prices: isotopes 1.6 a kg, alloys 60 a ton, monopoles 5 and spice 3 a gram"
data "Stock is 2D plus the modifier. A market buys until it has 12. Orders, from the spaceport only, go as lodged, then lapse"
data "As a market closes, each 3 units bought or sold on balance move its price by 1, never below 1. It drifts 1 back a turn"
data "A warehouse costs 20 and holds 5. A factory costs 64, 36, 200 or 120, and makes 1 a turn if there is room"
data "The bank lends 20 a point of reputation. Usual terms: a tenth, in 4 turns. Overdue loans cost 5 reputation a turn"
data "Assets are HT less loans and interest. The first true claim wins. Of entrepreneurs the richest wins; equals share"
data "Fees are halved unless agreed. Ties for order go by lot. Corporations may be chosen freely",""

# ---- Victory. ----

@claim:
if k(p)=1 then let m$="An entrepreneur wins as this phase ends.": goto @tell
gosub @tally: let goal=j(p): let checks=1: gosub @goal
if met then let phase=6: let m$="Player "+str$ p+" wins!": goto @tell
print "No victory yet.": gosub @hide: goto @prompt

# Prints a goal of player p's corporation, or gives u$="" if it has no such.
# With `checks`, met = whether it is.
@goal:
restore @corporations: for i=1 to k(p): read home: next i: restore home
read u$,i,i,i,i,i,u$
for i=1 to goal: read u$: next i
if u$="" then return
let m$="Goal "+chr$ (64+goal)+(", with "+n$(6+n(p), to 9) and k(p)=5 and goal=2 and j(p)>0): gosub @say
let met=1: let g$=u$+" "
@term:
for t=2 to len g$: if g$(t)<>" " then next t
let need=val g$(2 to t-1): restore @measures
@measure:
read k$,have,m$: if k$<>g$(1) then goto @measure
if k$="h" and k(p)=7 and l(p)<20 then let need=need+200*(20-l(p))
let m$="- "+m$+(": "+str$ need and need>1): let ok=have>=need
# The table is asked last, and only if all else is met.
if checks and k$<"a" then if met then let m$=m$+"?": gosub @yes: goto @judged
if checks and k$>="a" then let m$=m$+(" (not met)" and not ok)
gosub @say
@judged:
let met=met and ok: let g$=g$(t+1 to ): if g$<>"" then goto @term
return

# A goal's letters. Capitals are for what only the table knows.
@measures:
data "h",net,"HT net of loans","r",r(p),"reputation","l",l(p),"lowest reputation"
data "p",x(p,1),"political","c",x(p,2),"commercial","x",x(p,3),"criminal"
data "w",depots,"warehouses","s",ships,"ships","f",fewest,"factories of each good","m",mills,"monopole factories"
data "d",draconis,"SD markets regulated","e",each,"a regulator role in each good"
data "i",everywhere,"isotope regulator or contractor everywhere"
data "o",other,"regulator or contractor of one other good wherever isotopes trade"
data "n",named,"regulator everywhere of the named good"
data "a",alloyed,"alloy regulator in GL and 2 more systems, contractor in the other 3"
data "b",cheap,"alloys cost at most 5 everywhere"
data "H",0,"enemy hulls destroyed","B",0,"turns running with other players' ships kept out of the SD spaceport"
data "M",0,"2 military hulls with 6 undamaged military pods","U",0,"an undamaged military hull"
data "S",0,"streamlined ships"

@tally:
gosub @net: let depots=0: let ships=0: let fewest=1e9: let draconis=0: let each=1: let other=0: let cheap=1
for s=1 to stores: if o(s)=p then let depots=depots+(c(s)/5 and e(s)): let ships=ships+1-e(s)
next s
for g=1 to 4
let n=0: for s=1 to stores: let n=n+(f(s,g) and o(s)=p): next s
if n<fewest then let fewest=n
if g=mono then let mills=n
let low=3: let beside=3: let n=0
for y=1 to 6: let m=g*6-6+y: let k=m(p,m): let n=n+(k=3)
if p(m) and k<low then let low=k
if p(y) and k<beside then let beside=k
if g=alloy and p(m)>5 then let cheap=0
next y
let each=each and n>0: let draconis=draconis+(m(p,g*6-6+sd)=3)
if g=iso then let everywhere=low>1
if g<>iso and beside>1 then let other=1
if g=alloy then let alloyed=low>1 and n>2 and m(p,6+gl)=3
if g=n(p) then let named=low=3
next g: return

# ---- Setting up. ----

@start:
border 0: paper 0: ink 7: cls: print bright 1;"STARTRADER"''
restore @zeros
read i,j,k,x,shown,ok,words,gap,skip,low,high,names,least,most,players,stores,orders,last
read net,depots,ships,fewest,mills,draconis,each,everywhere,other,named,alloyed,cheap
@zeros:
data 0,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i,i
let turn=1: let phase=1: let h$=" (House rule.)"
dim v(8): dim n$(34,12): dim y$(6,2): restore @names
for i=1 to 34: read n$(i): next i
for i=1 to 6: let y$(i)="BHEEGLMHSDTC"(2*i-1 to ): next i
dim o(40): dim a(40): dim b(40): dim c(40): dim e(40): dim g(40,6): dim f(40,4): dim d$(40,24)
dim p(24): dim q(24): dim u(24): dim z(24): dim y(6,3): dim w(20,5): dim m(6,24)
dim h(6): dim r(6): dim l(6): dim x(6,3): dim k(6): dim j(6): dim n(6)
dim d(12,5): dim e$(12,64): dim i(12,5): dim s(3)
let bh=1: let ee=2: let gl=3: let mh=4: let sd=5: let tc=6
let iso=1: let alloy=2: let mono=3: let spice=4: let port=1: let planet=2: let space=3
let merchant=1: let contractor=2: let regulator=3
gosub @guard

let m$="A game master's aid. RULES lists its house rules.": gosub @say
let q$="Players (2-6)?": let least=2: let most=6: gosub @range: let players=v(1)
let q$="Seed for the dice (or Enter)?": let p$="R": let least=1: let most=65535: gosub @get
randomize v(1) and v(1)>0
# A small seed's first numbers are small too.
let d=rnd+rnd+rnd
print "Making the world...": gosub @create
let q$="Entrepreneur or Corporate?": let p$="ec": gosub @letter
if x=2 then goto @corporate

let m$="Play to 1000 HT, or for a set number of turns?": gosub @say
let q$="Turns (or Enter for 1000 HT)?": let p$="N": gosub @get: let last=v(1) and v(1)>0
for p=1 to players
cls: let k(p)=1: print "Player ";p;", in private."
let q$="Spaceport?": let p$="y": gosub @get: let chosen=v(1): gosub @found
gosub @dice: let m$="You roll "+str$ d+". Split it into political, commercial and criminal connections."
@split:
gosub @say: let q$="Three numbers?": let p$="zzz": gosub @get
if v(1)+v(2)+v(3)<>d then let m$="They must add up to "+str$ d+".": goto @split
for i=1 to 3: let x(p,i)=v(i): next i: next p
@begin:
cls: for p=1 to players: gosub @public: next p
let m$="HELP lists the commands.": goto @tell

@corporate:
cls: let o$=""
for p=1 to players: gosub @die: let h(p)=d+rnd: print "Player ";p;" rolls ";d;".": next p
for n=1 to players: let p=1
for q=2 to players: if h(q)>h(p) then let p=q
next q: let h(p)=0: let o$=o$+str$ p: next n
let m$="Take corporations by Dice, from the Table, or Freely?"+h$: gosub @say
let q$="Dice, table or free?": let p$="dtf": gosub @letter: let way=x
let s$="23456789ABC"
if way=2 then gosub @die: restore @sets: for i=1 to 5*d+players-6: read s$: next i: print "The table's roll is ";d;"."
for o=1 to players: let p=val o$(o)
@choose:
if way=1 then gosub @dice: goto @chosen
let m$="Player "+str$ p+" chooses from"
for i=1 to len s$: let m$=m$+" "+str$ (code s$(i)-48-(7 and s$(i)>"9")): next i: gosub @say
let q$="Corporation?": let least=2: let most=12: gosub @range: let d=v(1)
@chosen:
for i=1 to len s$: if code s$(i)<>d+48+(7 and d>9) then next i: goto @choose
let s$=s$( to i-1)+s$(i+1 to ): let k(p)=d: gosub @found: gosub @public: next o

for p=1 to players
let q$="Enter, for player "+str$ p+" alone.": gosub @ask: cls: gosub @public
let s$="": let checks=0
for o=1 to 3: let goal=o: gosub @goal: let s$=s$+(chr$ (96+o) and u$<>""): next o
let q$="Your secret goal?": let p$=s$: gosub @letter: let j(p)=x
if k(p)=5 and x=2 then let q$="Which good?": let p$="g": gosub @get: let n(p)=v(1)
cls: next p: goto @begin

# The selection table: for each roll, the sets for 2 to 6 players. A to C are 10 to 12.
@sets:
data "39","23A","2589","23568","3678AB","69","456","347C","678AB","34679A"
data "67","478","679B","578AC","5679BC","78","679","468A","2489C","35789A"
data "48","89A","389B","45679","2478BC","4C","5BC","567A","3479B","245689"

# The markets that the corporations need, then others in random order.
@create:
for y=1 to 6: for i=1 to 3: gosub @die: let y(y,i)=d-1: next i: next y
restore @needed: for n=1 to 12: read v(1),v(2): let z(v(1)*6-6+v(2))=1: next n
for m=1 to 24: if z(m) then gosub @open
next m: let n=12
@another:
let m=1+int (rnd*24): if not p(m) then gosub @open: let n=n+(p(m)>0)
if n<18 then goto @another
dim z(24): return
@open:
let g=1+int ((m-0.5)/6): let rating=y(m-6*g+6,1): let supply=1+int (rnd*3)
if not z(m) and supply<3 and rnd*10>=5+rating then return
restore @goods: for i=1 to g: read base,unit,k: next i: gosub @appraise
let p(m)=low+int (rnd*(high-low+1)): let q(m)=p(m): let u(m)=least+int (rnd*(most-least+1)): return
@needed:
data alloy,bh,alloy,ee,alloy,gl,alloy,mh,alloy,sd,alloy,tc,iso,tc,iso,mh,iso,sd,iso,ee,spice,ee,mono,mh
# Base price, unit (ton, kg, gram) and a factory's cost: house rules.
@goods:
data 1.6,2,64,60,1,36,5,3,200,3,3,120

# Gives player p all that corporation k(p) starts with.
@found:
restore @corporations: for i=1 to k(p): read home: next i: restore home
read u$,r(p),x(p,1),x(p,2),x(p,3),h(p),u$,u$,u$,u$: let l(p)=r(p): let n(p)=1
@holding:
read u$: if u$="" then return
if u$="role" then read k,g,y: let m(p,g*6-6+y)=k: goto @holding
if u$="store" then read n,y: gosub @depot: goto @holding
if u$="with" then read n,g: let g(s,g)=n: goto @holding
if u$="makes" then read n,g: let f(s,g)=n: goto @holding
if u$="agent" then read k: let s(k)=p: goto @holding
if u$="owes" then let i(1,1)=p: read i(1,3),i(1,4),i(1,5): goto @holding
read n,y,zone: gosub @slot: let d$(s)=u$: let c(s)=2*n: let b(s)=zone: goto @holding

# Each has its name, reputation, connections, HT, special rules and goals, and then
# its holdings. A ship is its hull, crew and pods, its cargo pods, system and zone.
@corporations:
data @c1 ,@c2 ,@c3 ,@c4 ,@c5 ,@c6 ,@c7 ,@c8 ,@c9 ,@c10 ,@c11 ,@c12
@c1:
data "Entrepreneur",20,0,0,0,300,"","","",""
data "Clarinet (B) 3C P L J",3,chosen,port,""
@c2:
data "Association of Interstellar Anarchists",0,9,0,5,200
data "no reputation, checks, bonuses, loans, factories or passengers; cannot undermine market roles; attacking it costs no reputation"
data "H5","d2 B6",""
data "Sword (A) A B C J",1,sd,space,"agent",1,"Flute (A) 2C L J",2,ee,planet,"with",4,5,""
@c3:
data "Houston Fearless",28,3,10,0,500,"","h2500","h2000 i1","h1500 r35 o1"
data "Corco Zeta (B) 3C P",3,tc,port,"Corco Zeta (B) 4C",4,mh,port,"with",8,iso,"Corco Zeta (B) 4C",4,mh,port,"with",8,iso
data "role",regulator,iso,tc,"role",contractor,iso,mh,"role",merchant,iso,sd,"role",merchant,iso,ee
data "store",4,tc,"store",1,mh,"store",1,ee,""
@c4:
data "Belisar Political",30,9,3,0,800,"","h2000","h1500 r40 l25 c10","h1000 M1"
data "Piccolo (A)",0,bh,port,"agent",2,""
@c5:
data "Holyoke Arbitrage",17,1,3,3,400,"","h2500","h1000 n1",""
data "Leviathan (B) 14C 2P L J",14,sd,port,"Clarinet (A) 2C 3L",2,ee,port
data "role",merchant,alloy,sd,"role",merchant,spice,ee,"store",2,sd,"store",2,ee,""
@c6:
data "Gamma Leporis Corporation",20,3,2,0,250,"","h2000","h1500 a1","h1000 b1"
data "Flute (A) 2C L",2,gl,port,"Phoenix (B) 5C J",5,gl,port,"store",4,gl,"makes",5,alloy,"agent",3
data "role",regulator,alloy,gl,"role",merchant,alloy,mh,"role",merchant,alloy,bh,""
@c7:
data "Quasar Enterprises",30,5,10,3,1000
data "may borrow up to 1000, never more; its goal rises 200 a point that its reputation has fallen below 20"
data "h2500","h2000 w10 f4","h2000 e1"
data "Monarch (A) 8C 4L J",8,bh,port,"Piccolo (A)",0,bh,port,""
@c8:
data "Monogram Industries",25,4,6,0,600,"","h2000","h1500 r30 m25","h1200 f10"
data "role",regulator,mono,mh,"store",4,mh,"makes",10,mono,"with",10,mono,"owes",300,28,4,""
@c9:
data "Gates-Learjet",22,2,5,4,300,"+1 on breaking through to a planet","h2000","h1500 x10 U1","h1500 p8 c8 x8 r30"
data "Monarch (C) 8C 4P",8,mh,port,"with",16,iso,"Phoenix (B) 4C 2L",4,ee,port
data "role",contractor,alloy,mh,"role",contractor,iso,mh,"role",merchant,alloy,ee
data "store",2,mh,"store",2,sd,"store",1,ee,""
@c10:
data "Eon Flashcorp",10,7,1,7,200,"borrows only from players","h2000","h1200 x9 p9 S4",""
data "Corco Gamma (A) 2C J",2,mh,port,"Dagger (A) B J",0,ee,planet,"with",5,6,"store",1,mh,"store",1,gl,""
@c11:
data "McRadie's Crew",0,0,5,6,900,"never checked; no warehouses, factories or loans; legal ships only from players"
data "h1800","h1200 p10 r35",""
data "Spear (B) A H B 2C",2,bh,space,""
@c12:
data "Archangel Lines",27,2,2,0,250,"no factories; at most one cargo pod a ship","h1000","h800 r35 s3",""
data "Flute (A) 2P J",0,sd,port,"Clarinet (A) 4P L J",0,bh,port,""

# BREAK, and cursor down in an INPUT, would stop the program. This error
# routine, in the 48K's printer buffer, goes on after the first and asks again
# after the second. 128 BASIC has code of its own there, and goes without.
@guard:
if peek 23296=245 then return
restore @routine: for a=23296 to 23332: read k: poke a,k: next a
let a=peek 23613+256*peek 23614: poke a,0: poke a+1,91: return
@routine:
# ld a,(ERR_NR); cp BREAK; jr z,on; cp STOP_IN_INPUT; jp nz,MAIN_4
data 58,58,92,254,20,40,19,254,16,194,3,19
# ld hl,(PPC); ld (NEWPPC),hl; ld (NSPPC),0; res 5,(FLAGX)
data 42,69,92,34,66,92,253,54,10,0,253,203,55,174
# on: ld hl,23296; push hl; ld (ERR_NR),255; jp STMT_R_1
data 33,0,91,229,253,54,0,255,195,125,27
