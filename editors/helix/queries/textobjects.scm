(screen
  body: (block)? @class.inside) @class.around

(component
  body: (block)? @entry.inside) @entry.around

(comment) @comment.inside

(comment)+ @comment.around
