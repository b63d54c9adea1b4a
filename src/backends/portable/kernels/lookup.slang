// Rows of an embedding table. A thread decodes one piece.
#include "lib/formats.slang"

[shader("compute")] [numthreads(kThreads, 1, 1)]
void lookup(ConstantBuffer<LookupArgs> args, int2 id : SV_DispatchThreadID) {
  keep_ieee_rules();
  const Matrix table = args.table;
  if (id.x >= table.pieces() || id.y >= args.rows.get()) return;
  const Piece piece = table.load(table.row(0, args.tokens[id.y]), id.x);
  [ForceUnroll] for (int quad = 0; quad < 8; ++quad) {
    const int column = column_of(id.x, quad);
    store_quad(args.out.row(id.y) + column, args.scale * table.factor(0) * piece.exact_quad(quad),
               table.columns - column,
               kIsRagged != 0);
  }
}
