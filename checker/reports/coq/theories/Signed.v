From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems Cones.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(* A variable has one coordinate. A negated literal flips its sign; other coordinates are 0. *)
Definition dimension (variables : nat) : nat := variables.
Fixpoint place (c : list literal) (p : list Q) (i : nat) : R :=
  match c with [] => 0 | (v, negated) :: c =>
    if (i =? v)%nat then (if negated then -1 else 1) * Q2R (hd 0%Q p) else place c (tl p) i end.

(** * Proofs *)
(** ** Half-spaces and balls see only the coordinates of the constraint *)

Definition sign (b : bool) : R := if b then 1 else -1.

(* With curvature 0 this is 2 w.x, and with curvature 1 it is |w|^2 - |x - w|^2. *)
Definition height (curvature : Q) (n : nat) (w x : nat -> R) : R :=
  sum (fun i => 2 * w i * x i - Q2R curvature * (x i * x i)) (seq 0 n).

Fixpoint oriented (t : list bool) (p : list Q) : list Q :=
  match t with [] => [] | b :: t => (if b then hd 0 p else - hd 0 p)%Q :: oriented t (tl p) end.

Fixpoint add_up (f : Q -> Q) (v : list Q) : Q :=
  match v with [] => 0 | x :: v => Qred (f x + add_up f v) end.

Definition bend (curvature : Q) t p : Q := - curvature * add_up (fun x => x * x)%Q (oriented t p).

Lemma sum_update v y f l : NoDup l -> In v l ->
  sum (fun i => if (i =? v)%nat then y else f i) l = sum f l + y - f v.
Proof.
  induction 1 as [|i l absent _ IH]; simpl; [easy|]. destruct (Nat.eqb_spec i v) as [->|].
  - intros _. rewrite (sum_ext _ f); [lra|]. intros j J. destruct (Nat.eqb_spec j v); now subst.
  - intros [|V]; [easy | rewrite (IH V); lra].
Qed.

Lemma place_elsewhere v c : ~ In v (map fst c) -> forall p, place c p v = 0.
Proof.
  induction c as [|[u negated] c IH]; simpl; intros absent p; [easy|].
  destruct (Nat.eqb_spec v u); [subst; tauto | auto].
Qed.

(* Where w v = 0, either truth value will do. *)
Lemma height_local curvature n w a size : (forall v, w v = sign (a v) * size v) ->
  forall c k p, constraint k n c -> height curvature n w (place c p) =
  Q2R (bend curvature (map (value a) c) p)
  + mix (fun j => 2 * size (fst (nth j c (O, false)))) (oriented (map (value a) c) p).
Proof.
  intros W. unfold height, bend. induction c as [|[v negated] c IH]; intros k p C.
  - rewrite (sum_ext _ (fun _ => 0)), sum_const by (intros; simpl; lra). simpl. to_reals. lra.
  - apply constraint_cons in C as (V & absent & C). simpl in V, absent.
    set (x := (if negated then -1 else 1) * Q2R (hd 0%Q p)).
    set (term i x := 2 * w i * x - Q2R curvature * (x * x)).
    rewrite (sum_ext _ (fun i => if (i =? v)%nat then term v x else term i (place c (tl p) i)))
      by (intros i _; simpl; destruct (Nat.eqb_spec i v); now subst).
    rewrite sum_update, place_elsewhere by (auto using seq_NoDup; apply in_seq; lia).
    unfold term, x. rewrite (IH _ _ C), W. cbn [map oriented add_up mix nth fst].
    change (value a (v, negated)) with (xorb (a v) negated).
    destruct (a v), negated; cbn [xorb sign]; to_reals; lra.
Qed.

Definition check_cones curvature (gadget : list example) (proof : list bool -> certificate) t :=
  let rank p := (p, bend curvature t p :: oriented t p) in
  verify (proof t) [] (map (fun '(p, label, weight) => (rank p, label, weight)) gadget).

Theorem signed_bounds {H} curvature (inside : nat -> H -> (nat -> R) -> bool) (w : H -> nat -> R) :
  (forall n h x y, height curvature n (w h) x <= height curvature n (w h) y ->
                   inside n h x = true -> inside n h y = true) ->
  forall gadget proof,
  bounds inside place (fun h v => at_most 0 (w h v)) gadget (check_cones curvature gadget proof).
Proof.
  intros monotone gadget proof k n c h bound C verified.
  set (size v := Rabs (w h v)).
  set (factors j := match j with O => 1 | S j => 2 * size (fst (nth j c (O, false))) end).
  apply (verify_sound (fun p => inside n h (place c p)) factors) in verified.
  - now rewrite agreement_map in verified.
  - split; intros [|j]; simpl; try lra. apply Rmult_le_pos; [lra | apply Rabs_pos].
  - intros p u label q v label'. rewrite map_map, !in_map_iff.
    intros ([[? ?] ?] & [= -> <- ->] & _) ([[? ?] ?] & [= -> <- ->] & _) order. apply monotone.
    assert (W : forall v, w h v = sign (at_most 0 (w h v)) * size v).
    { intros i. unfold size, at_most, Rabs. destruct (Rle_dec _ _), (Rcase_abs _); simpl; lra. }
    rewrite !(height_local _ _ _ _ _ W _ _ _ C). simpl in order. lra.
Qed.

Definition signed_holds curvature (accepts : Q -> bool) t p :=
  accepts (bend curvature t p + add_up (fun x => x + x) (oriented t p))%Q.

Theorem signed_encodes {H} curvature (inside : nat -> H -> (nat -> R) -> bool) accepts :
  (forall n a, exists h, forall x q,
     height curvature n (fun v => sign (a v)) x = Q2R q -> inside n h x = accepts q) ->
  encodes inside place (signed_holds curvature accepts).
Proof.
  intros encode n a. destruct (encode n a) as [h Hh]. exists h. intros k c p C. apply Hh.
  rewrite (height_local _ _ _ a (fun _ => 1)) with (k := k) by (auto; intros; lra).
  rewrite Q2R_plus. f_equal. induction (oriented _ _); cbn [mix add_up]; to_reals; lra.
Qed.

Lemma height_flat n w x : height 0 n w x = 2 * sum (fun i => w i * x i) (seq 0 n).
Proof. unfold height. induction (seq 0 n); simpl; to_reals; lra. Qed.
