" Highlighting that needs no compiled parser. Of two matches at one position, the later wins.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,_,-
syntax sync maxlines=1

syntax match layoutName /\K\k*/
syntax match layoutKeyword /\%(at\|by\)\>/
syntax match layoutFlag /\%(overlay\|scroll-x\|scroll\)\>/

" The first word of a line, whatever blanks precede it.
syntax match layoutIndent /^[ \t\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff]*\ze\K/
      \ nextgroup=layoutScreen,layoutType
syntax match layoutFirst /^\K\k*/ contains=layoutScreen,layoutType
syntax match layoutType /\K\k*/ contained
syntax match layoutScreen /screen\>/ contained
syntax match layoutSlash +/+ nextgroup=layoutVariant skipwhite
syntax match layoutVariant /\K\k*/ contained

" Relations are keywords only after `where` or a comma: a component may be named `below`.
syntax match layoutKeyword /where\>[ \t\u00a0]*/ nextgroup=layoutRelation
syntax match layoutComma /,[ \t\u00a0]*/ nextgroup=layoutRelation
syntax match layoutRelation /\%(above\|below\|left-of\|right-of\|over\)\>/ contained
syntax match layoutRelation /align-\%(left\|center\|right\|top\|middle\|bottom\)\>/ contained
syntax match layoutRelation /\%(larger\|smaller\)-than\>\|same-\%(area\|width\|height\)-as\>/ contained
syntax match layoutRelation /in\>/ contained nextgroup=layoutThird skipwhite
syntax match layoutThird /\%(top\|middle\|bottom\)\>/ contained
syntax match layoutCanvas /canvas\>/

syntax match layoutNumber /[-+−]\=\%(\d\+\%(\.\d\+\)\=\|\.\d\+\)/ nextgroup=layoutAfterNumber
syntax match layoutAfterNumber /[ \t\u00a0]*\%(px\%([ \t\u00a0]*[x×]\)\=\|[x×]\)/ contained

syntax region layoutLabel start=/"/ skip=/\\./ end=/"\|$/ contains=layoutEscape,@Spell
syntax match layoutEscape +\C\\\%(["'\\/nrt]\|u\x\{4}\|u{\x\+}\)+ contained
syntax match layoutComment +//.*+ contains=@Spell

highlight default link layoutScreen Keyword
highlight default link layoutKeyword Keyword
highlight default link layoutFlag Keyword
highlight default link layoutRelation Keyword
highlight default link layoutThird Constant
highlight default link layoutCanvas Constant
highlight default link layoutType Type
highlight default link layoutVariant PreProc
highlight default link layoutName Identifier
highlight default link layoutLabel String
highlight default link layoutEscape SpecialChar
highlight default link layoutNumber Number
highlight default link layoutComment Comment

let b:current_syntax = 'layout'
