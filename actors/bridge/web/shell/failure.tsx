/** Says what went wrong, if anything has. */
export function Failure({error}: {error: string | null | undefined}) {
  if (!error) return null;
  return (
    <p class="error" role="alert">
      {error}
    </p>
  );
}
