export function Pager({
  page,
  pages,
  go,
}: {
  page: number;
  pages: number;
  go: (page: number) => void;
}) {
  if (pages <= 1) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <button class="button" disabled={page <= 1} onClick={() => go(page - 1)}>
        Previous
      </button>
      Page {page} of {pages}
      <button class="button" disabled={page >= pages} onClick={() => go(page + 1)}>
        Next
      </button>
    </nav>
  );
}
