// Tells Python whether any view of a model is laid out, so that hidden tabs cost nothing.
function watchVisibility(model, el, visibleViews, resized) {
  const observer = new ResizeObserver(() => {
    visibleViews[el.offsetHeight ? "add" : "delete"](el);
    model.set("visible", visibleViews.size > 0);
    resized();
    model.save_changes();
  });
  observer.observe(el);
  return () => {
    observer.disconnect();
    visibleViews.delete(el);
  };
}
